local function copy(t)
  local r = {}
  for i = 1, #t do
    r[i] = t[i]
  end
  return r
end
local Stack = {}
Stack.__index = Stack
function Stack.new(start)
  local self = setmetatable({}, Stack)
  self.items = copy(start)
  return self
end
function Stack:push(v)
  self.items[#self.items + 1] = v
  return #self.items
end
return { Stack = Stack }

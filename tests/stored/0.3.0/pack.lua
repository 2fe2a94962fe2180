local Pack = {}
Pack.__index = Pack

function Pack.new(items)
  return setmetatable({ _items = items }, Pack)
end

function Pack:size()
  return #self._items
end

local Mule = {}
Mule.__index = Mule

function Mule.new()
  return setmetatable({ pack = Pack.new({}), load = 0 }, Mule)
end

function Mule:take(other)
  other.load = other.load + 1
  local before = other.load
  self.load = self.load + 2
  return before
end

local function swap(first, second, tell)
  local size = #second
  first[#first + 1] = 1
  tell(size)
end

return { Pack = Pack, Mule = Mule, swap = swap }

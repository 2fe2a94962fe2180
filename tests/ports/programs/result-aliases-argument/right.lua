local function copy(t)
  local r = {}
  for i = 1, #t do
    r[i] = t[i]
  end
  return r
end
local function without_dead(hp)
  local out = {}
  for _, h in ipairs(hp) do
    if h > 0 then
      out[#out + 1] = h
    end
  end
  return out -- new
end
local Bag = {}
Bag.__index = Bag
function Bag.new()
  return setmetatable({ _items = {} }, Bag)
end
function Bag:add(v)
  self._items[#self._items + 1] = v
end
function Bag:snapshot()
  return copy(self._items)
end
return { without_dead = without_dead, Bag = Bag }

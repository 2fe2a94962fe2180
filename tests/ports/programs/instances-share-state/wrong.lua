local Counter = {}
Counter.__index = Counter
function Counter:new(start) -- the classic slip: `self` here is the class, not the object
  local o = setmetatable({}, self)
  self.value = start
  return o
end
function Counter:add(n)
  self.value = self.value + n
  return self.value
end
return { Counter = Counter }

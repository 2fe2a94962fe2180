local Counter = {}
Counter.__index = Counter
function Counter.new(start)
  local self = setmetatable({}, Counter)
  self.value = start
  return self
end
function Counter:add(n)
  self.value = self.value + n
  return self.value
end
return { Counter = Counter }

-- Reaching into a port's objects and iterators. `selftest` carries this file too.
local objects = {}

local function index(subject, name)
  return subject[name]
end

-- The first of these fields that is there. A strict __index may raise for the others.
function objects.member(subject, ...)
  for i = 1, type(subject) == "table" and select("#", ...) or 0 do
    local name = select(i, ...)
    local ok, value = pcall(index, subject, name)
    if ok and value ~= nil then
      return value, name
    end
  end
  return nil, nil
end

-- Stands in for the method of a property that the object holds as a field.
function objects.field(value)
  return value
end

-- A function that gives a plain table the methods of `class`.
function objects.dresser(class)
  local metatable = class
  if rawget(class, "__index") == nil then
    metatable = { __index = class }
    for name, value in next, class do
      metatable[name] = value
    end
  end
  return function(record)
    return setmetatable(record, metatable)
  end
end

-- A function that gives the next values of an iterator or a coroutine at each call.
function objects.stepper(iterator, state, last)
  local function remembered(first, ...)
    last = first
    return first, ...
  end
  local function resumed(ok, first, ...)
    if not ok then
      error(first, 0)
    elseif coroutine.status(iterator) ~= "dead" then
      return first, ...
    end
  end
  return function()
    if type(iterator) == "thread" then
      return resumed(coroutine.resume(iterator))
    end
    return remembered(iterator(state, last))
  end
end

return objects

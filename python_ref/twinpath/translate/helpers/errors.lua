-- Errors and classes. An error is text such as "ValueError: too low", or an object of a class.

local function index_error()
  error("IndexError: list index out of range", 0)
end

local function key_error(key)
  error("KeyError: " .. (type(key) == "string" and "'" .. key .. "'" or tostring(key)), 0)
end

-- A variable that some way through the function leaves unset.
local function bound(value)
  if value == nil then
    error("UnboundLocalError: a variable is used before it is set", 0)
  end
  return value
end

-- The name of an error's class. Lua's own errors are what Python calls a TypeError.
local function error_class(problem)
  if type(problem) == "table" then
    return problem.__name
  end
  return string.match(tostring(problem), "^([%w_]+): ") or "TypeError"
end

-- Python's str(error).
local function error_text(problem)
  return type(problem) == "string" and string.match(problem, "^[%w_]+: (.*)") or tostring(problem)
end

-- The __tostring of an error that is an object.
local function own_message(problem)
  return problem._message or ""
end

-- Whether an error is of one of the classes with these names.
local function raised(problem, ...)
  for _, name in ipairs({ ... }) do
    if error_class(problem) == name then
      return true
    end
  end
  return false
end

-- The error from a line that was not translated is not the program's to catch.
local function pass_on_if_not_translated(problem)
  if error_class(problem) == "NotTranslated" then
    error(problem, 0)
  end
end

local function unless_none(value, complaint)
  if value == nil then
    error(complaint, 0)
  end
  return value
end

-- A class with several parents. It is given all its ancestors, in the order in which Python asks.
local function mixed_class(...)
  local ancestors, mixins = { ... }, {}
  local function inherited(_, name)
    for _, ancestor in ipairs(ancestors) do
      if rawget(ancestor, name) ~= nil then
        return rawget(ancestor, name)
      end
    end
    return nil
  end
  local class = setmetatable({}, { __index = inherited })
  for i = #ancestors, 1, -1 do
    mixins[ancestors[i]] = true
    for name, value in pairs(ancestors[i]) do
      local parent = rawget(ancestors[i], "__parent")
      if string.find(name, "^__%l+$") and not (parent and rawget(parent, name) == value) then
        class[name] = value
      end
    end
  end
  class.__index, class.__parent, class.__mixins = class, ancestors[1], mixins
  return class
end

-- A class that inherits from another. Lua does not look up metamethods, so those are copied.
local function subclass(parent)
  local class = setmetatable({}, { __index = parent })
  for name, value in pairs(parent) do
    class[name] = string.find(name, "^__%l+$") and value or nil
  end
  class.__index, class.__parent = class, parent
  return class
end

local function is_object(value)
  local class = type(value) == "table" and getmetatable(value)
  return class and class.__index == class or false
end

-- Whether a value is of an object's own class. A plain table that the game wrote will do.
local function is_same_class(object, value)
  local class = type(value) == "table" and getmetatable(value)
  return class == getmetatable(object) or (class == nil and value[1] == nil and next(value) ~= nil)
end

-- The result of an operator's method, which gives false for NotImplemented.
local function implemented(result)
  if result == false then
    error("TypeError: unsupported operand types", 0)
  end
  return result
end

-- A metamethod that asks the left operand's method, and then the right one's reflected method.
local function either_side(name, reflected_name)
  return function(a, b)
    local result = false
    if is_object(a) and a[name] then
      result = a[name](a, b)
    end
    if result == false and is_object(b) and b[reflected_name] then
      result = b[reflected_name](b, a)
    end
    return implemented(result)
  end
end

local function is_instance(value, class)
  local own = type(value) == "table" and getmetatable(value)
  while own and own ~= class and not (own.__mixins and own.__mixins[class]) do
    own = own.__parent
  end
  return own and true or false
end

local function is_subclass(own, class)
  return rawequal(own, class) or is_instance(setmetatable({}, own), class)
end

return {
  index_error = index_error,
  key_error = key_error,
  bound = bound,
  error_class = error_class,
  error_text = error_text,
  own_message = own_message,
  raised = raised,
  pass_on_if_not_translated = pass_on_if_not_translated,
  unless_none = unless_none,
  mixed_class = mixed_class,
  subclass = subclass,
  is_object = is_object,
  is_same_class = is_same_class,
  implemented = implemented,
  either_side = either_side,
  is_instance = is_instance,
  is_subclass = is_subclass,
}

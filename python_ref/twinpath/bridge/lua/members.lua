-- Finds what a call names: a port's function or constant, or a member of an object. Like
-- runner.lua, it needs nothing beyond the strictest sandbox.
--
-- `header(f, name)` gives a function's place and parameters.
-- What is found is a callee: its `call`, its parameters' `types`, and any `owner` to pass first.
local header = ...
local WHOLE_MODULE, DEEPEST_CLASS, NO_TYPES = "function", 20, {}

local members = { functions = {}, values = {}, notes = { member = {}, field = {} } }
local callees, holders, notes = {}, {}, members.notes

local function metafield(subject, name)
  local metatable = getmetatable(subject)
  return type(metatable) == "table" and rawget(metatable, name) or nil
end

local function register_function(name, value, holder, is_global)
  local found = header(value, name)
  local takes_self = found.parameters[1] == "self" or found.parameters[1] == "cls"
  members.functions[name] = { where = found.where, is_global = is_global, takes_self = takes_self }
  callees[name] = { call = value, owner = takes_self and holder or nil, types = found.types }
  callees[name].holder = holder
end

local function has_functions(subject)
  for _, item in next, subject do
    if type(item) == "function" then
      return true
    end
  end
  return metafield(subject, "__index") ~= nil
end

local register

-- A module's or a class's own entries, and those that it inherits.
local function register_entries(prefix, subject, is_global)
  local class, seen = subject, {}
  for _ = 1, DEEPEST_CLASS do
    for key, item in next, class do
      if type(key) == "string" and not seen[key] then
        seen[key] = true
        register(prefix .. key, item, subject, is_global)
      end
    end
    class = metafield(class, "__index")
    if type(class) ~= "table" then
      return
    end
  end
end

function register(name, value, holder, is_global)
  if type(value) == "function" then
    return register_function(name, value, holder, is_global)
  end
  holders[name], members.values[name] = { value = value, is_global = is_global }, is_global
  if type(value) ~= "table" or string.find(name, ".", 1, true) or not has_functions(value) then
    return
  end
  register_entries(name .. ".", value, is_global)
  local construct = metafield(value, "__call")
  if type(construct) == "function" then
    register_function(name, construct, value, is_global)
    members.functions[name].takes_self, callees[name].owner = false, value
  end
end

-- Finds the functions and values in what a port returned, and among the globals that it made.
function members.open(module, globals)
  for name, value in next, globals do
    register(name, value, globals, true)
  end
  if type(module) == "function" then
    register_function(WHOLE_MODULE, module, nil, false)
  elseif type(module) == "table" then
    register_entries("", module, false)
  end
end

function members.function_named(name)
  return callees[name]
end

local function index(subject, name)
  return subject[name]
end

-- The first of these fields that is there, and its name. A strict __index may raise for the others.
local function field(subject, names)
  if type(subject) ~= "table" then
    return nil, nil
  end
  for i = 1, #names do
    local value = rawget(subject, names[i])
    if value ~= nil then
      return value, names[i]
    end
  end
  for i = 1, getmetatable(subject) ~= nil and #names or 0 do
    local ok, value = pcall(index, subject, names[i])
    if ok and value ~= nil then
      return value, names[i]
    end
  end
  return nil, nil
end
members.field = field

local headers = setmetatable({}, { __mode = "k" })

local function own_method(name, subject, names, count)
  local own, key = field(subject, names)
  if type(own) ~= "function" then
    return nil
  end
  local found = headers[own] or header(own, name .. ":" .. key)
  headers[own] = found
  local has_no_self = found.parameters[1] ~= "self" and #found.parameters == count
  local is_closure = has_no_self and rawget(subject, key) ~= nil
  notes.member[name] = (is_closure and "." or ":") .. key
  return { call = own, owner = not is_closure and subject or nil, types = found.types }
end

-- For objects that are plain data: the function beside their constructor. It does not serve for
-- one that has lost the methods which others of its class have, such as `sibling`.
local function function_beside(name, subject, member, sibling)
  if not member.beside or type((field(sibling, member.names))) == "function" then
    return nil
  end
  for _, spelled in ipairs(member.names) do
    local found = callees[member.beside .. spelled]
    if found and (type(subject) ~= "table" or rawget(found.holder, "__index") == nil) then
      notes.member[name] = member.beside .. spelled
      return { call = found.call, owner = subject, types = found.types }
    end
  end
end

local function plain(call, owner)
  return { call = call, owner = owner, types = NO_TYPES }
end

local finders = {}

function finders.method(name, subject, member, count, sibling)
  return own_method(name, subject, member.names, count)
    or function_beside(name, subject, member, sibling)
end

function finders.getter(name, subject, member, count, sibling)
  local value, key = field(subject, member.field)
  local is_field = value ~= nil and type(value) ~= "function"
  local found = not is_field and finders.method(name, subject, member, count, sibling)
  if found or value == nil and member.is_optional then
    return found
  end
  notes.member[name] = "=" .. (key or member.field[1])
  return plain(function()
    return value
  end)
end

function finders.setter(name, subject, member, count, sibling)
  local found = finders.method(name, subject, member, count, sibling)
  local value, key = field(subject, member.field)
  if found or type(value) == "function" or value == nil and member.is_optional then
    return found
  end
  key = key or member.field[1]
  notes.member[name] = "=" .. key
  return plain(function(new)
    subject[key] = new
  end)
end

-- stylua: ignore
local OPERATORS = {
  ["a + b"] = { "__add", function(a, b) return a + b end },
  ["b + a"] = { "__add", function(a, b) return b + a end },
  ["a - b"] = { "__sub", function(a, b) return a - b end },
  ["b - a"] = { "__sub", function(a, b) return b - a end },
  ["a * b"] = { "__mul", function(a, b) return a * b end },
  ["b * a"] = { "__mul", function(a, b) return b * a end },
  ["a / b"] = { "__div", function(a, b) return a / b end },
  ["b / a"] = { "__div", function(a, b) return b / a end },
  ["a % b"] = { "__mod", function(a, b) return a % b end },
  ["a ^ b"] = { "__pow", function(a, b) return a ^ b end },
  ["-a"] = { "__unm", function(a) return -a end },
  ["a == b"] = { "__eq", function(a, b) return a == b end },
  ["a ~= b"] = { "__eq", function(a, b) return a ~= b end },
  ["a < b"] = { "__lt", function(a, b) return a < b end },
  ["a > b"] = { "__lt", function(a, b) return a > b end },
  ["a <= b"] = { "__le", function(a, b) return a <= b end },
  ["a >= b"] = { "__le", function(a, b) return a >= b end },
  ["#a"] = { "__len", function(a) return #a end },
  ["tostring(a)"] = { "__tostring", function(a) return tostring(a) end },
  ["a(b)"] = { "__call", function(a, ...) return a(...) end },
}

-- A method with Python's own name for it, or the metamethod, or a method with a plain name.
function finders.operator(name, subject, member, count, sibling)
  local operator = OPERATORS[member.operator or false]
  local found = own_method(name, subject, { member.names[1] }, count)
  if not found and not (operator and metafield(subject, operator[1])) then
    found = finders.method(name, subject, member, count, sibling)
    operator = not member.is_optional and operator
  end
  return found or operator and plain(operator[2], subject)
end

-- `count` is of the arguments after the object. `sibling` is one that its constructor made.
function members.of(name, subject, member, count, sibling)
  return finders[member.form](name, subject, member, count, sibling)
end

-- `member.beside` names the value, and `member.field` any entry of it.
function members.constant(name, member)
  local holder = holders[member.beside]
  local value, key = holder.value, nil
  if member.field[1] then
    value, key = field(value, member.field)
  end
  local entry = member.field[1] and "." .. (key or member.field[1]) or ""
  notes.member[name] = (holder.is_global and "" or "port.") .. member.beside .. entry
  return plain(function()
    return value
  end)
end

return members

-- Makes the calls of program.py, as verdict.py does in Python.
local tp = ...
local unpack = table.unpack or unpack

local function real(value, variables)
  if type(value) ~= "table" then
    return value
  elseif value.variable then
    local found = variables[value.variable]
    return value.field and found[value.field] or found
  end
  local made = {}
  for key, item in pairs(value) do
    made[key] = real(item, variables)
  end
  return made
end

-- In reading order, with false where there is none.
local function heats_of(heat, size)
  local heats, count = {}, 0
  for z = 1, size.layers do
    for y = 1, size.height do
      for x = 1, size.width do
        count = count + 1
        heats[count] = tp.heat_at(heat, { x = x, y = y, z = z }) or false
      end
    end
  end
  return heats
end

local function callee(path)
  local found = tp
  for name in string.gmatch(path, "[^.]+") do
    found = type(found) == "table" and found[name]
  end
  return found or error("the library has no function " .. path, 0)
end

return function(given, statements, size)
  local variables, results = real(given, {}), {}
  for _, statement in ipairs(statements) do
    local result = callee(statement.callee)(unpack(real(statement.arguments, variables)))
    variables[statement.name] = result
    if statement.kind == "HEAT" then
      results[statement.name] = heats_of(result, size)
    elseif statement.kind ~= "GRID" then
      results[statement.name] = result
    end
  end
  return results
end

-- Plays a script of public calls, as script.py does in Python.
local port = ...
local tp = port.Library and port:Library() or port -- a bundle for Crayta is a script
local unpack = table.unpack or unpack

local helpers = {}

local function callee(name)
  return helpers[name] or tp[name] or tp.classic[name]
end

function helpers.look(made)
  if not string.find(made.kind, "heat") then
    return {
      width = made.width,
      height = made.height,
      layers = made.layers,
      moves = made.moves,
      step_cost = made.step_cost,
      text = tp.grid_text(made),
    }
  end
  local floors = {}
  for z = 1, made.layers do
    floors[z] = {}
    for y = 1, made.height do
      floors[z][y] = {}
      for x = 1, made.width do
        floors[z][y][x] = tp.heat_at(made, { x = x, y = y, z = z }) or false
      end
    end
  end
  return made.layers > 1 and floors or floors[1]
end

function helpers.mark_at(floors)
  return function(x, y, z)
    return string.sub(floors[z][y], x, x)
  end
end

function helpers.finish(grid, job, budgets)
  for turn = 0, math.huge do
    local result = tp.advance(grid, job, budgets[turn % #budgets + 1])
    if result then
      return result
    end
  end
end

-- A copy as a plain serializer makes it: no sharing, no metatables, and 14 digits to a number.
function helpers.reload(value)
  if type(value) == "number" and math.abs(value) >= 1e14 then
    return tonumber(string.format("%.14g", value))
  elseif type(value) ~= "table" then
    assert(type(value) ~= "function", "a function cannot be saved")
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = helpers.reload(item)
  end
  return copy
end

function helpers.cell_to_world(...)
  return { tp.cell_to_world(...) }
end

local function call_from_here(called, ...)
  called(...)
end

local function gist(message)
  local blamed, expected, got = message:match("^(.-): expected (.-), got (.+)$")
  if not blamed or blamed == "options" then
    return blamed or message
  end
  local words, sizes = { blamed }, got:match("^%d%d?%d?$") or got:match("%d+ x %d+") or ""
  sizes = blamed == "z" and "" or sizes
  expected = expected:gsub("1%-9", "")
  for number in (expected .. " " .. sizes):gmatch("%-?%d[-+.%de]*") do
    words[#words + 1] = string.format("%.14g", tonumber(number))
  end
  return table.concat(words, " ")
end

function helpers.attempt(name, ...)
  local ok, message = pcall(call_from_here, tp[name] or tp.classic[name], ...)
  if ok then
    return "accepted"
  end
  local _, here = pcall(call_from_here, error, "")
  if message:sub(1, #here) ~= here then
    return "not raised at the caller's line: " .. message
  end
  return gist(message:sub(#here + 1))
end

-- A table with no result in it is passed as it is, so that a call which changes it is caught.
local function real(value, results)
  if type(value) ~= "table" then
    return value
  elseif value.result then
    local found = results[value.result]
    return value.field and found[value.field] or found
  end
  local made, has_changed = {}, false
  for key, item in pairs(value) do
    made[key] = real(item, results)
    if made[key] == nil and type(key) == "number" then
      made[key] = false
    end
    has_changed = has_changed or type(item) == "table" and made[key] ~= item
  end
  return has_changed and made or value
end

return {
  play = function(steps, shown)
    local results = {}
    for at, step in ipairs(steps) do
      local arguments = {}
      for i = 1, step.count do
        arguments[i] = real(step.arguments[i], results)
      end
      results[at] = callee(step.name)(unpack(arguments, 1, step.count))
    end
    return real(shown, results)
  end,
}

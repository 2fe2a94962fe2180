-- What a script of the library's can call: its public functions, and the helpers of calls.py.
local port = ...
local tp = port.Library and port:Library() or port -- a bundle for Crayta is a script

local helpers = {}

function helpers.value(value)
  return value
end

helpers.show = helpers.value

-- In reading order, with false where there is none.
function helpers.heats(heat, size)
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

for _, owner in ipairs({ tp, tp.classic or {} }) do
  for name, value in pairs(owner) do
    helpers[name] = helpers[name] or type(value) == "function" and value or nil
  end
end

return helpers

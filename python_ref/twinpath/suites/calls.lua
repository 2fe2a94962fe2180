-- The Lua half of each built-in pair. calls.py has the same functions.
local port = ...
local tp = port.Library and port:Library() or port -- a bundle for Crayta is a script
local unpack = table.unpack or unpack

local calls = {}

local function grid_of(text, moves)
  return tp.parse_grid(text, { moves = moves })
end

-- No options are passed as nil, as a game would.
local function if_any(options)
  return next(options) and options or nil
end

local function map(list, change)
  local changed = {}
  for i, item in ipairs(list) do
    changed[i] = change(item)
  end
  return changed
end

local function public_fields(grid)
  return {
    width = grid.width,
    height = grid.height,
    moves = grid.moves,
    step_cost = grid.step_cost,
    text = tp.grid_text(grid),
  }
end

local function heat_rows(heat)
  local rows = {}
  for y = 1, heat.height do
    rows[y] = {}
    for x = 1, heat.width do
      rows[y][x] = tp.heat_at(heat, { x = x, y = y }) or false
    end
  end
  return rows
end

local function edit(grid, edits)
  for _, change in ipairs(edits) do
    tp.set_cell(grid, change.cell, change.mark)
  end
end

function calls.make_grid(width, height, options)
  return public_fields(tp.make_grid(width, height, if_any(options)))
end

function calls.parse_grid(text, options)
  return public_fields(tp.parse_grid(text, if_any(options)))
end

function calls.grid_from_rows(rows, options)
  return public_fields(tp.grid_from_rows(rows, options))
end

function calls.grid_text(text, moves)
  return tp.grid_text(grid_of(text, moves))
end

function calls.get_cell(text, moves, cell)
  return tp.get_cell(grid_of(text, moves), cell)
end

function calls.set_cell(text, moves, edits, start, goal)
  local grid = grid_of(text, moves)
  local paths = { tp.find_path(grid, start, goal) }
  local routes = { tp.follow(tp.heat_map(grid, { goal }), start) }
  local views = { tp.field_of_view(grid, start, 3) }
  for _, change in ipairs(edits) do
    edit(grid, { change })
    paths[#paths + 1] = tp.find_path(grid, start, goal)
    paths[#paths + 1] = tp.find_path(grid, goal, start)
  end
  routes[2] = tp.follow(tp.heat_map(grid, { goal }), start)
  views[2] = tp.field_of_view(grid, start, 3)
  return { text = tp.grid_text(grid), paths = paths, routes = routes, views = views }
end

function calls.block_rect(text, moves, rect, options)
  local grid = grid_of(text, moves)
  tp.block_rect(grid, rect.left, rect.top, rect.width, rect.height, if_any(options))
  return tp.grid_text(grid)
end

function calls.heat_map(text, moves, goals, options, reuse)
  local grid = grid_of(text, moves)
  options.reuse = reuse and tp.heat_map(grid, { { x = 1, y = 1 } }, { wall_cost = #goals % 2 })
    or nil
  local heat = tp.heat_map(grid, goals, if_any(options))
  heat, options.reuse = options.reuse or heat, nil
  return heat_rows(heat)
end

function calls.flee_map(text, moves, threats, options, cell)
  local heat = tp.flee_map(grid_of(text, moves), threats, if_any(options))
  return { heat = heat_rows(heat), route = tp.follow(heat, cell) }
end

function calls.repair_heat_map(text, moves, goals, options, edits, every, cell)
  local grid = grid_of(text, moves)
  local heat, stages = tp.heat_map(grid, goals, if_any(options)), {}
  for first = 1, #edits, every do
    edit(grid, { unpack(edits, first, first + every - 1) })
    stages[#stages + 1] = { heat = {}, route = tp.follow(tp.repair_heat_map(grid, heat), cell) }
  end
  stages[#stages].heat = heat_rows(tp.repair_heat_map(grid, heat))
  return stages
end

local function snapshot(text, moves, goals, options, edits)
  local grid = grid_of(text, moves)
  local heat = tp.heat_map(grid, goals, if_any(options))
  edit(grid, edits)
  return heat
end

function calls.heat_at(text, moves, goals, options, edits, cell)
  return tp.heat_at(snapshot(text, moves, goals, options, edits), cell)
end

function calls.next_step(text, moves, goals, options, edits, cells, away)
  local heat = snapshot(text, moves, goals, options, edits)
  return map(cells, function(cell)
    return tp.next_step(heat, cell, away and { away = true } or nil) or false
  end)
end

function calls.follow(text, moves, goals, options, edits, cell)
  return tp.follow(snapshot(text, moves, goals, options, edits), cell)
end

function calls.step_crowd(text, moves, goals, options, cells, ticks)
  local heat, crowd, taken = snapshot(text, moves, goals, options, {}), {}, {}
  for _, cell in ipairs(cells) do
    local key = cell.x .. "," .. cell.y
    crowd[#crowd + 1], taken[key] = not taken[key] and cell or nil, true
  end
  local history = { crowd }
  for tick = 1, ticks do
    history[tick + 1] = tp.step_crowd(heat, history[tick])
  end
  return history
end

-- A copy as a plain serializer makes it: no sharing, no metatables, and 14 digits to a number.
local function saved(value)
  if type(value) == "number" and math.abs(value) >= 1e14 then
    return tonumber(string.format("%.14g", value))
  elseif type(value) ~= "table" then
    assert(type(value) ~= "function", "a function cannot be saved")
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = saved(item)
  end
  return copy
end

local function finish_jobs(grid, jobs, budgets, edits)
  for _, budget in ipairs(budgets) do
    for _, job in ipairs(jobs) do
      tp.advance(grid, job, budget)
    end
  end
  edit(grid, edits)
  grid, jobs = saved(grid), saved(jobs)
  local results, turn = {}, 0
  repeat
    local is_done = true
    for i, job in ipairs(jobs) do
      results[i] = tp.advance(grid, job, budgets[turn % #budgets + 1])
      is_done = is_done and results[i] ~= nil
    end
    turn = turn + 1
  until is_done
  return results
end

function calls.begin_path(text, moves, start, goal, options, budgets, edits)
  local grid = grid_of(text, moves)
  return finish_jobs(grid, { tp.begin_path(grid, start, goal, if_any(options)) }, budgets, edits)[1]
end

function calls.begin_heat_map(text, moves, goals, options, budgets, edits)
  local grid = grid_of(text, moves)
  local job = tp.begin_heat_map(grid, goals, if_any(options))
  return heat_rows(finish_jobs(grid, { job }, budgets, edits)[1])
end

function calls.advance(text, moves, start, goal, budgets, edits)
  local grid = grid_of(text, moves)
  local jobs = { tp.begin_path(grid, start, goal), tp.begin_path(grid, goal, start) }
  tp.advance(grid, jobs[1], budgets[1])
  local between = tp.find_path(grid, goal, start)
  return { between, unpack(finish_jobs(grid, jobs, budgets, edits)) }
end

function calls.smooth_path(text, moves, start, goal, options)
  local grid = grid_of(text, moves)
  return tp.smooth_path(grid, tp.find_path(grid, start, goal, options).cells, if_any(options))
end

function calls.find_path(text, moves, start, goal, options)
  return tp.find_path(grid_of(text, moves), start, goal, if_any(options))
end

function calls.raw_heat_map(text, moves, goal)
  return tp.classic.raw_heat_map(grid_of(text, moves), goal)
end

function calls.climb_path(text, moves, start, goal)
  return tp.classic.climb_path(grid_of(text, moves), start, goal)
end

function calls.entrance_path(text, moves, start, goal)
  return tp.classic.entrance_path(grid_of(text, moves), start, goal)
end

function calls.greedy_path(text, moves, start, goal, options)
  return tp.classic.greedy_path(grid_of(text, moves), start, goal, if_any(options))
end

function calls.line(a, b)
  return tp.line(a, b)
end

function calls.line_of_sight(text, moves, a, targets, options)
  local grid = grid_of(text, moves)
  return map(targets, function(b)
    return tp.line_of_sight(grid, a, b, if_any(options))
  end)
end

function calls.sight_blocker(text, moves, a, targets, options)
  local grid = grid_of(text, moves)
  return map(targets, function(b)
    return tp.sight_blocker(grid, a, b, if_any(options)) or false
  end)
end

function calls.field_of_view(text, moves, cell, radius)
  return tp.field_of_view(grid_of(text, moves), cell, radius)
end

function calls.world_to_cell(x, y, options)
  return tp.world_to_cell(x, y, if_any(options))
end

function calls.cell_to_world(cell, options)
  return tp.cell_to_world(cell, if_any(options))
end

local function stand_ins()
  local grid, corner = tp.parse_grid("....\n.#..\n...."), { x = 1, y = 1 }
  return {
    ["<grid>"] = grid,
    ["<heat>"] = tp.heat_map(grid, { corner }),
    ["<job>"] = tp.begin_path(grid, corner, { x = 4, y = 3 }),
    ["<flee map>"] = tp.flee_map(grid, { corner }),
    ["<heat for size 2>"] = tp.heat_map(grid, { { x = 3, y = 1 } }, { size = 2 }),
    ["<wider heat>"] = tp.heat_map(tp.make_grid(5, 3), {}),
    ["<taller heat>"] = tp.heat_map(tp.make_grid(4, 4), {}),
    ["<cut job>"] = tp.begin_heat_map(tp.make_grid(4, 3, { moves = "cut" }), {}),
  }
end

local function call_from_here(callee, ...)
  callee(...)
end

local function gist(message)
  local blamed, expected, got = message:match("^(.-): expected (.-), got (.+)$")
  if not blamed or blamed == "options" then
    return blamed or message
  end
  local words, sizes = { blamed }, got:match("^%d%d?%d?$") or got:match("%d+ x %d+") or ""
  expected = expected:gsub("%(layout %d+%)", ""):gsub("1%-9", "")
  for number in (expected .. " " .. sizes):gmatch("%-?%d[-+.%de]*") do
    words[#words + 1] = string.format("%.14g", tonumber(number))
  end
  return table.concat(words, " ")
end

function calls.refusals(name, arguments, options)
  local made, given, named, count = stand_ins(), {}, {}, arguments.n or #arguments
  for i = 1, count do
    given[i] = made[arguments[i]] or arguments[i]
  end
  for key, value in pairs(options) do
    named[key] = made[value] or value
  end
  given[count + 1] = if_any(named)
  local ok, message =
    pcall(call_from_here, tp[name] or tp.classic[name], unpack(given, 1, count + 1))
  if ok then
    return "accepted"
  end
  local _, here = pcall(call_from_here, error, "")
  if message:sub(1, #here) ~= here then
    return "not raised at the caller's line: " .. message
  end
  return gist(message:sub(#here + 1))
end

return calls

-- The Lua half of each built-in pair. calls.py has the same functions.
local tp = ...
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
  for _, change in ipairs(edits) do
    edit(grid, { change })
    paths[#paths + 1] = tp.find_path(grid, start, goal)
    paths[#paths + 1] = tp.find_path(grid, goal, start)
  end
  return { text = tp.grid_text(grid), paths = paths }
end

function calls.block_rect(text, moves, rect, options)
  local grid = grid_of(text, moves)
  tp.block_rect(grid, rect.left, rect.top, rect.width, rect.height, if_any(options))
  return tp.grid_text(grid)
end

function calls.heat_map(text, moves, goals, options)
  return heat_rows(tp.heat_map(grid_of(text, moves), goals, if_any(options)))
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

local function stand_in(argument, grid)
  if argument == "<heat>" then
    return tp.heat_map(grid, { { x = 1, y = 1 } })
  end
  return argument == "<grid>" and grid or argument
end

local function call_from_here(callee, ...)
  callee(...)
end

function calls.refusals(name, arguments, options)
  local grid, given, count = tp.parse_grid("....\n.#..\n...."), {}, arguments.n or #arguments
  for i = 1, count do
    given[i] = stand_in(arguments[i], grid)
  end
  given[count + 1] = if_any(options)
  local ok, message =
    pcall(call_from_here, tp[name] or tp.classic[name], unpack(given, 1, count + 1))
  if ok then
    return "accepted"
  end
  local _, here = pcall(call_from_here, error, "")
  if message:sub(1, #here) ~= here then
    return "not raised at the caller's line: " .. message
  end
  return message:match("^(.-): expected .+, got .", #here + 1) or message
end

return calls

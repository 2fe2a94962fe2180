-- twinpath 0.1.0: heat maps, paths and line of sight on grids.
-- It runs on Lua 5.1 to 5.5, LuaJIT and Luau, and sets no globals.
-- SPDX-License-Identifier: MIT. Copyright (c) 2026 the twinpath maintainers.
-- Written by `twinpath bundle`. After an edit, `twinpath check --lua FILE` tests your copy.
local modules = {}

----------------------------------------------------------------------------------------------------
modules.arguments = (function()
-- Checks on arguments. Each returns a message, or nothing when all is well, so that checks chain
-- with `or` and the error is always raised the same distance from the caller.

---@class twinpath.Cell
---@field x integer from 1, rightwards
---@field y integer from 1, downwards

local MAX_CELLS = 4194304
local NO_OPTIONS = {}

local function escape(character)
  return string.format("\\%03d", character:byte())
end

local function describe(value)
  if type(value) == "string" then
    return '"' .. value:sub(1, 40):gsub("%c", escape) .. '"'
  elseif type(value) == "table" then
    if type(value.x) == "number" and type(value.y) == "number" then
      return "{x = " .. value.x .. ", y = " .. value.y .. "}"
    end
    return "a table"
  end
  return type(value) == "function" and "a function" or tostring(value)
end

local function problem(name, expected, value)
  return name .. ": expected " .. expected .. ", got " .. describe(value)
end

-- Call it straight from a public function: level 3 is then that function's caller.
local function refuse(message)
  if message then
    error(message, 3)
  end
end

local function is_whole(value, low, high)
  return type(value) == "number" and value >= low and value <= high and value % 1 == 0
end

local function whole(low, high)
  return function(name, value)
    if not is_whole(value, low, high) then
      return problem(name, "a whole number from " .. low .. " to " .. high, value)
    end
  end
end

local function number(low, high)
  return function(name, value)
    if not (type(value) == "number" and value >= low and value <= high) then
      return problem(name, "a number from " .. low .. " to " .. high, value)
    end
  end
end

local function choice(choices)
  local allowed = {}
  for _, word in ipairs(choices) do
    allowed[word] = true
  end
  return function(name, value)
    if not allowed[value] then
      return problem(name, 'one of "' .. table.concat(choices, '", "') .. '"', value)
    end
  end
end

local function flag(name, value)
  if type(value) ~= "boolean" then
    return problem(name, "true or false", value)
  end
end

-- Our tables name their kind and layout, so one saved by another release is never misread.
local function instance(kind, expected)
  return function(name, value)
    if type(value) ~= "table" or value.kind ~= kind then
      return problem(name, expected .. " made by this release of twinpath", value)
    end
  end
end

local function items(name, value, expected)
  if type(value) ~= "table" then
    return problem(name, expected, value)
  end
  local length, count = #value, 0
  for key in pairs(value) do
    if not is_whole(key, 1, length) then
      return problem(name, expected .. " with no holes or named fields", value)
    end
    count = count + 1
  end
  if count ~= length then
    return problem(name, expected .. " with no holes", value)
  end
end

local function cell_between(name, value, first, last_x, last_y)
  if type(value) ~= "table" or value.x == nil or value.y == nil then
    return problem(name, "a cell {x = ..., y = ...}", value)
  elseif not (is_whole(value.x, first, last_x) and is_whole(value.y, first, last_y)) then
    local range = describe({ x = first, y = first })
      .. " to "
      .. describe({ x = last_x, y = last_y })
    return problem(name, "a cell of whole numbers from " .. range, value)
  end
end

local function cell(name, value, area)
  return cell_between(name, value, 1, area.width, area.height)
end

local function cells(name, value, area)
  local message = items(name, value, "a list of cells")
  if message then
    return message
  end
  for i = 1, #value do
    if cell(name, value[i], area) then
      return cell(name .. "[" .. i .. "]", value[i], area)
    end
  end
end

local function unknown_option(name, rules)
  local known = {}
  for key in pairs(rules) do
    known[#known + 1] = key
  end
  table.sort(known)
  return problem("options", "only " .. table.concat(known, ", "), name)
end

-- `rules` holds a check for each option's name.
local function options(given, rules, area)
  if given == nil then
    return nil
  elseif type(given) ~= "table" then
    return problem("options", "a table", given)
  end
  local first
  for name, value in pairs(given) do
    local message = not rules[name] and unknown_option(name, rules)
      or rules[name](name, value, area)
    -- The least message, so that the order of pairs does not choose it.
    if message and (not first or message < first) then
      first = message
    end
  end
  return first
end

return {
  MAX_CELLS = MAX_CELLS,
  NO_OPTIONS = NO_OPTIONS,
  problem = problem,
  refuse = refuse,
  whole = whole,
  number = number,
  choice = choice,
  flag = flag,
  instance = instance,
  items = items,
  cell_between = cell_between,
  cell = cell,
  cells = cells,
  options = options,
}
end)()

----------------------------------------------------------------------------------------------------
modules.jump_table = (function()
-- A cache that makes each straight run of jump point search one look-up. Python scans instead.
--
-- grid.jumps[direction][index] is n when the run stops at an opening n cells ahead, and -n when it
-- passes n cells and meets a wall. Each entry follows from the one ahead of it.

local function entry(costs, runs, index, ahead, side)
  local to = index + ahead
  if costs[index] == 0 or costs[to] == 0 then
    return 0
  elseif
    (costs[to + side] > 0 and costs[index + side] == 0)
    or (costs[to - side] > 0 and costs[index - side] == 0)
  then
    return 1
  end
  local rest = runs[to]
  return rest > 0 and rest + 1 or rest - 1
end

local function build(grid)
  local costs, stride = grid.costs, grid.stride
  local right, down, left, up = {}, {}, {}, {}
  for index = 1, grid.slots do
    right[index], down[index] = 0, 0
    left[index] = entry(costs, left, index, -1, stride)
    up[index] = entry(costs, up, index, -stride, 1)
  end
  for index = grid.slots, 1, -1 do
    right[index] = entry(costs, right, index, 1, stride)
    down[index] = entry(costs, down, index, stride, 1)
  end
  grid.jumps = { right, down, left, up }
end

-- An edit changes the entries beside it and just behind those; the change then runs backwards.
local function update_runs(costs, runs, edited, ahead, side)
  for first = edited - side, edited + side, side do
    local index = first
    while runs[index] do
      local new = entry(costs, runs, index, ahead, side)
      if new == runs[index] and index ~= first then
        break
      end
      runs[index], index = new, index - ahead
    end
  end
end

local function update(grid, edited)
  local costs, jumps, stride = grid.costs, grid.jumps, grid.stride
  if jumps then
    update_runs(costs, jumps[1], edited, 1, stride)
    update_runs(costs, jumps[2], edited, stride, 1)
    update_runs(costs, jumps[3], edited, -1, stride)
    update_runs(costs, jumps[4], edited, -stride, 1)
  end
end

return { build = build, update = update }
end)()

----------------------------------------------------------------------------------------------------
modules.moves = (function()
-- Which steps a walker may take, and what they cost.
--
-- A grid or heat map keeps its cells in flat arrays, row after row, with a border of walls. A step
-- is then one addition, and never needs a bounds check.
local floor = math.floor

-- Neighbour order: right, down, left, up, then the diagonals from down-right, clockwise.
local DX = { 1, 0, -1, 0, 1, -1, -1, 1 }
local DY = { 0, 1, 0, -1, 1, 1, -1, -1 }
local STRAIGHT, DIAGONAL = 70, 99

-- How many of its two side cells a diagonal step needs open.
local SIDES_NEEDED = { eight = 2, cut = 1, squeeze = 0 }

-- floor turns a coordinate such as 2.0 into an integer on Lua 5.3 and later.
local function index_of(area, cell)
  return floor(cell.y * area.stride + cell.x + 1)
end

local function position(area, index)
  local y = floor((index - 1) / area.stride)
  return index - 1 - y * area.stride, y
end

local function cell_at(area, index)
  local x, y = position(area, index)
  return { x = x, y = y }
end

local function direction_count(area)
  return area.moves == "four" and 4 or 8
end

-- The index that a legal step reaches, and its base cost. A cell is walkable when its entry in
-- `ground` is above `wall`.
local function step(area, ground, wall, index, direction)
  local across, down = DX[direction], DY[direction] * area.stride
  local to = index + across + down
  if (ground[to] or wall) <= wall then
    return nil
  elseif direction <= 4 then
    return to, area.step_cost
  end
  local sides = ((ground[index + across] or wall) > wall and 1 or 0)
    + ((ground[index + down] or wall) > wall and 1 or 0)
  if sides >= SIDES_NEEDED[area.moves] then
    return to, DIAGONAL
  end
end

return {
  DX = DX,
  DY = DY,
  STRAIGHT = STRAIGHT,
  DIAGONAL = DIAGONAL,
  SIDES_NEEDED = SIDES_NEEDED,
  index_of = index_of,
  position = position,
  cell_at = cell_at,
  direction_count = direction_count,
  step = step,
}
end)()

----------------------------------------------------------------------------------------------------
modules.grid = (function()
-- Grids: making, reading and editing them.
local arguments = modules.arguments
local jump_table = modules.jump_table
local moves = modules.moves

local problem, refuse, MAX_CELLS = arguments.problem, arguments.refuse, arguments.MAX_CELLS

---@alias twinpath.Moves "four"|"eight"|"cut"|"squeeze"

---Plain data. Only these fields are public.
---@class twinpath.Grid
---@field width integer
---@field height integer
---@field moves twinpath.Moves
---@field step_cost integer the cost of a straight step on open ground: 1 or 70

local KIND = "twinpath grid 1"
local MARKS = { ".", "#", "~", "*", "1", "2", "3", "4", "5", "6", "7", "8", "9" }
local MARK_COSTS = { 1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9 }
local WALL = string.byte("#")
-- Marks are kept as bytes, and the two that block sight, # and *, are the two below this one.
local CLEAR = string.byte(".")

local COSTS = {}
for i, mark in ipairs(MARKS) do
  COSTS[mark:byte()] = MARK_COSTS[i]
end

local is_grid = arguments.instance(KIND, "a grid")
local check_mark = arguments.choice(MARKS)
local check_side = arguments.whole(1, MAX_CELLS)
local check_moves = arguments.choice({ "four", "eight", "cut", "squeeze" })
local GRID_OPTIONS = { moves = check_moves }

local function check(grid)
  return is_grid("grid", grid)
end

local function check_size(name, width, height)
  if width * height > MAX_CELLS then
    return name .. ": expected at most " .. MAX_CELLS .. " cells, got " .. width .. " x " .. height
  end
end

local function build(rows, options)
  local rule = options and options.moves or "four"
  local width, height = #rows[1], #rows
  local marks, costs, index, dear_cells = {}, {}, 0, 0
  local byte = string.byte
  for y = 0, height + 1 do
    local row = rows[y] or ""
    for x = 0, width + 1 do
      local mark = byte(row, x) or WALL
      local cost = COSTS[mark]
      index = index + 1
      marks[index], costs[index] = mark, cost
      if cost > 1 then
        dear_cells = dear_cells + 1
      end
    end
  end
  return {
    kind = KIND,
    width = width,
    height = height,
    moves = rule,
    step_cost = rule == "four" and 1 or moves.STRAIGHT,
    stride = width + 2,
    slots = index,
    marks = marks,
    costs = costs,
    dear_cells = dear_cells,
  }
end

---An open grid.
---@param width integer
---@param height integer
---@param options? {moves?: twinpath.Moves}
---@return twinpath.Grid
local function make_grid(width, height, options)
  refuse(
    check_side("width", width)
      or check_side("height", height)
      or check_size("height", width, height)
      or arguments.options(options, GRID_OPTIONS)
  )
  local rows, row = {}, string.rep(".", width)
  for y = 1, height do
    rows[y] = row
  end
  return build(rows, options)
end

-- The rows of a text, and the line number of the first.
local function split_rows(text)
  local rows, first, filled = {}, 1, 0
  text = text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n")
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    local start = line:find("[^ \t]")
    if start then
      filled = #rows + 1
      rows[filled] = line:match("^.*[^ \t]", start)
    elseif filled == 0 then
      first = first + 1
    else
      rows[#rows + 1] = ""
    end
  end
  for y = #rows, filled + 1, -1 do
    rows[y] = nil
  end
  return rows, first
end

local function check_rows(rows, first)
  if #rows == 0 then
    return "text: line 1: expected a row of cells, got an empty map"
  end
  local width = #rows[1]
  for y, row in ipairs(rows) do
    local where = "text: line " .. (first + y - 1)
    local x, unknown = row:match("()([^.#~*1-9][\128-\191]*)")
    local message = x and problem(where .. ", cell " .. x, "one of . # ~ * 1-9", unknown)
      or #row ~= width and problem(where, width .. " cells as in the first row", #row)
      or check_size(where, width, #rows)
    if message then
      return message
    end
  end
end

---A grid from text: `.` open, `#` wall, `1`-`9` terrain cost, `~` blocks only walking, `*` only
---sight.
---@param text string one row a line
---@param options? {moves?: twinpath.Moves}
---@return twinpath.Grid
local function parse_grid(text, options)
  refuse(type(text) ~= "string" and problem("text", "a string", text))
  local rows, first = split_rows(text)
  refuse(check_rows(rows, first) or arguments.options(options, GRID_OPTIONS))
  return build(rows, options)
end

local MATRIX_TYPES = { number = true, string = true, boolean = true }

local function check_values(name, values, expected)
  local message = arguments.items(name, values, expected)
  if message then
    return message
  end
  for _, value in ipairs(values) do
    if not MATRIX_TYPES[type(value)] or value ~= value then
      return problem(name, "numbers, strings or booleans", value)
    end
  end
end

local function check_walls(name, walls)
  return check_values(name, walls, "a list of the values that block")
end

local function check_matrix(rows)
  local message = arguments.items("rows", rows, "a list of rows")
    or #rows == 0 and problem("rows", "at least one row", rows)
  local y = 0
  while not message and y < #rows do
    y = y + 1
    local name, row = "rows[" .. y .. "]", rows[y]
    message = check_values(name, row, "a list of values")
      or #row == 0 and problem(name, "at least one value", row)
      or #row ~= #rows[1] and problem(name, #rows[1] .. " values as in the first row", #row)
      or check_size("rows", #row, #rows)
  end
  return message
end

local MATRIX_OPTIONS = { moves = check_moves, walls = check_walls }
local AS_NUMBER = { [true] = 1, [false] = 0 }

---A grid from a matrix, `rows[y][x]`. The values listed in `walls` block; the rest are open.
---@param rows (number|string|boolean)[][]
---@param options {walls: (number|string|boolean)[], moves?: twinpath.Moves}
---@return twinpath.Grid
local function grid_from_rows(rows, options)
  refuse(
    arguments.options(options, MATRIX_OPTIONS)
      or check_walls("walls", options and options.walls)
      or check_matrix(rows)
  )
  local blocking, lines = {}, {}
  for _, value in ipairs(options.walls) do
    blocking[AS_NUMBER[value] or value] = true
  end
  for y, row in ipairs(rows) do
    local line = {}
    for x, value in ipairs(row) do
      line[x] = blocking[AS_NUMBER[value] or value] and "#" or "."
    end
    lines[y] = table.concat(line)
  end
  return build(lines, options)
end

---The grid as `parse_grid` reads it. This is the form to save.
---@param grid twinpath.Grid
---@return string
local function grid_text(grid)
  refuse(check(grid))
  local lines, line = {}, {}
  for y = 1, grid.height do
    for x = 1, grid.width do
      line[x] = string.char(grid.marks[y * grid.stride + x + 1])
    end
    lines[y] = table.concat(line)
  end
  return table.concat(lines, "\n")
end

---The mark on a cell.
---@param grid twinpath.Grid
---@param cell twinpath.Cell
---@return string
local function get_cell(grid, cell)
  refuse(check(grid) or arguments.cell("cell", cell, grid))
  return string.char(grid.marks[moves.index_of(grid, cell)])
end

local function write(grid, index, mark)
  local old, new = grid.costs[index], COSTS[mark:byte()]
  grid.marks[index], grid.costs[index] = mark:byte(), new
  grid.dear_cells = grid.dear_cells + (new > 1 and 1 or 0) - (old > 1 and 1 or 0)
  if (old == 0) ~= (new == 0) then
    jump_table.update(grid, index)
  end
end

---Put one of `parse_grid`'s marks on a cell.
---@param grid twinpath.Grid
---@param cell twinpath.Cell
---@param mark string
local function set_cell(grid, cell, mark)
  refuse(check(grid) or arguments.cell("cell", cell, grid) or check_mark("mark", mark))
  write(grid, moves.index_of(grid, cell), mark)
end

return {
  CLEAR = CLEAR,
  check = check,
  check_mark = check_mark,
  write = write,
  make_grid = make_grid,
  parse_grid = parse_grid,
  grid_from_rows = grid_from_rows,
  grid_text = grid_text,
  get_cell = get_cell,
  set_cell = set_cell,
}
end)()

----------------------------------------------------------------------------------------------------
modules.route = (function()
-- The record that every path finder gives.
local arguments = modules.arguments
local grids = modules.grid
local moves = modules.moves

---@class twinpath.Path
---@field status "found"|"unreachable"|"start_blocked"|"goal_blocked"|"stuck"|"partial"
---@field cells twinpath.Cell[] both ends included; empty when nothing was walked
---@field cost? integer

local function check_ends(grid, start, goal)
  return grids.check(grid)
    or arguments.cell("start", start, grid)
    or arguments.cell("goal", goal, grid)
end

local function failed(status)
  return { status = status, cells = {} }
end

local function blocked(costs, start, goal)
  if costs[start] == 0 then
    return failed("start_blocked")
  end
  return costs[goal] == 0 and failed("goal_blocked") or nil
end

local function walked(grid, status, indices)
  local cells, cost = { moves.cell_at(grid, indices[1]) }, 0
  for i = 2, #indices do
    local from, to = cells[i - 1], moves.cell_at(grid, indices[i])
    local base = from.x ~= to.x and from.y ~= to.y and moves.DIAGONAL or grid.step_cost
    cells[i], cost = to, cost + base * grid.costs[indices[i]]
  end
  return { status = status, cells = cells, cost = cost }
end

local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

-- The cells from a search's start, which is its own parent, to `last`.
local function trace(grid, parents, last)
  local turns, turn_count = {}, 0
  while parents[last] ~= last do
    turn_count = turn_count + 1
    turns[turn_count], last = last, parents[last]
  end
  local x, y = moves.position(grid, last)
  local cells, count = { { x = x, y = y } }, 1
  for i = turn_count, 1, -1 do
    local to_x, to_y = moves.position(grid, turns[i])
    while x ~= to_x or y ~= to_y do
      x, y, count = x + sign(to_x - x), y + sign(to_y - y), count + 1
      cells[count] = { x = x, y = y }
    end
  end
  return cells
end

return {
  check_ends = check_ends,
  failed = failed,
  blocked = blocked,
  walked = walked,
  sign = sign,
  trace = trace,
}
end)()

----------------------------------------------------------------------------------------------------
modules.classic = (function()
-- Game modders' own methods. They are cheap and easy to follow, and most can be trapped.
-- The climb and its entrances are David Ryan's (PathFind-Lua); the greedy walker is BMR's
-- (OHRRPGCE).
local arguments = modules.arguments
local grids = modules.grid
local moves = modules.moves
local route = modules.route

local abs, refuse, index_of = math.abs, arguments.refuse, moves.index_of

-- The walker's 3x3 block, x ascending and within that y ascending, as directions.
local BLOCK_ORDER = { 7, 3, 6, 4, 2, 8, 1, 5 }
local GREEDY_OPTIONS = {
  occupied = arguments.cells,
  occupied_cost = arguments.whole(0, 1000000),
  distance = arguments.choice({ "chebyshev", "manhattan" }),
}

local function manhattan(grid, index, goal)
  local x, y = moves.position(grid, index)
  return abs(x - goal.x) + abs(y - goal.y)
end

local function chebyshev(grid, index, goal)
  local x, y = moves.position(grid, index)
  return math.max(abs(x - goal.x), abs(y - goal.y))
end

local function neighbour(grid, index, direction)
  if direction <= moves.direction_count(grid) then
    return (moves.step(grid, grid.costs, 0, index, direction))
  end
end

---Values `rows[y][x]` that rise towards the goal, whatever lies between; 0 on a blocked cell.
---@param grid twinpath.Grid
---@param goal twinpath.Cell
---@return integer[][]
local function raw_heat_map(grid, goal)
  refuse(grids.check(grid) or arguments.cell("goal", goal, grid))
  local rows, peak = {}, grid.width + grid.height
  goal = moves.cell_at(grid, index_of(grid, goal))
  for y = 1, grid.height do
    local row = {}
    for x = 1, grid.width do
      local index = y * grid.stride + x + 1
      row[x] = grid.costs[index] > 0 and peak - manhattan(grid, index, goal) or 0
    end
    rows[y] = row
  end
  return rows
end

-- Extends `walk`, and returns the least distance to the goal that it reached. The highest raw
-- value is the least Manhattan distance, so the climb needs no map.
local function climb(grid, walk, goal)
  local index = walk[#walk]
  local seen, record = { [index] = true }, manhattan(grid, index, goal)
  while record > 0 do
    local best, least = nil, math.huge
    for direction = 1, 8 do
      local to = neighbour(grid, index, direction)
      if to and manhattan(grid, to, goal) < least then
        best, least = to, manhattan(grid, to, goal)
      end
    end
    if not best or seen[best] then
      break
    end
    index, record = best, math.min(record, least)
    walk[#walk + 1], seen[index] = index, true
  end
  return record
end

---Always step to the highest value of `raw_heat_map`. A concave wall makes it `stuck`.
---@param grid twinpath.Grid
---@param start twinpath.Cell
---@param goal twinpath.Cell
---@return twinpath.Path
local function climb_path(grid, start, goal)
  refuse(route.check_ends(grid, start, goal))
  local walk = { index_of(grid, start) }
  return route.blocked(grid.costs, walk[1], index_of(grid, goal))
    or route.walked(grid, climb(grid, walk, goal) == 0 and "found" or "stuck", walk)
end

-- The fewest steps from `trap` to a cell less than `record` from the goal, `trap` first.
local function escape(grid, trap, goal, record)
  local parents, frontier = { [trap] = trap }, { trap }
  for _, index in ipairs(frontier) do
    if manhattan(grid, index, goal) < record then
      return route.trace(grid, parents, index)
    end
    for direction = 1, 8 do
      local to = neighbour(grid, index, direction)
      if to and not parents[to] then
        parents[to], frontier[#frontier + 1] = index, to
      end
    end
  end
end

local function climb_through_entrances(grid, start, goal)
  local walk, entrances = { start }, {}
  local record = climb(grid, walk, goal)
  while record > 0 do
    local way_out = escape(grid, walk[#walk], goal, record)
    if not way_out then
      return route.failed("unreachable")
    end
    local entrance, farthest = nil, 0
    for i = 2, #way_out do
      local index = index_of(grid, way_out[i])
      walk[#walk + 1] = index
      if manhattan(grid, index, goal) >= farthest then
        entrance, farthest = way_out[i], manhattan(grid, index, goal)
      end
    end
    entrances[#entrances + 1] = entrance
    record = climb(grid, walk, goal)
  end
  local path = route.walked(grid, "found", walk)
  path.entrances = entrances
  return path
end

---@class twinpath.EntrancePath: twinpath.Path
---@field entrances twinpath.Cell[]

---Climb, and leave each trap by its entrance. It always arrives, but not always cheaply.
---@param grid twinpath.Grid
---@param start twinpath.Cell
---@param goal twinpath.Cell
---@return twinpath.EntrancePath
local function entrance_path(grid, start, goal)
  refuse(route.check_ends(grid, start, goal))
  local first = index_of(grid, start)
  local path = route.blocked(grid.costs, first, index_of(grid, goal))
    or climb_through_entrances(grid, first, goal)
  path.entrances = path.entrances or {}
  return path
end

---@class twinpath.GreedyOptions
---@field occupied? twinpath.Cell[] where other walkers stand
---@field occupied_cost? integer 20 by default; a cell nearer the goal is worth 100
---@field distance? "chebyshev"|"manhattan"

---Always step to the neighbour nearest the goal, but never straight back.
---@param grid twinpath.Grid
---@param start twinpath.Cell
---@param goal twinpath.Cell
---@param options? twinpath.GreedyOptions
---@return twinpath.Path
local function greedy_path(grid, start, goal, options)
  refuse(route.check_ends(grid, start, goal) or arguments.options(options, GREEDY_OPTIONS, grid))
  options = options or arguments.NO_OPTIONS
  local current, last = index_of(grid, start), index_of(grid, goal)
  local refusal = route.blocked(grid.costs, current, last)
  if refusal then
    return refusal
  end
  local measure, penalties = options.distance == "manhattan" and manhattan or chebyshev, {}
  for _, cell in ipairs(options.occupied or {}) do
    penalties[index_of(grid, cell)] = options.occupied_cost or 20
  end
  local walk, previous, seen = { current }, current, {}
  while current ~= last and not seen[current * grid.slots + previous] do
    seen[current * grid.slots + previous] = true
    local best, least = current, math.huge
    for _, direction in ipairs(BLOCK_ORDER) do
      local to = neighbour(grid, current, direction)
      local score = to and to ~= previous and 100 * measure(grid, to, goal) + (penalties[to] or 0)
      if score and score < least then
        best, least = to, score
      end
    end
    current, previous = best, current
    if current ~= previous then
      walk[#walk + 1] = current
    end
  end
  return route.walked(grid, current == last and "found" or "stuck", walk)
end

return {
  raw_heat_map = raw_heat_map,
  climb_path = climb_path,
  entrance_path = entrance_path,
  greedy_path = greedy_path,
}
end)()

----------------------------------------------------------------------------------------------------
modules.queue = (function()
-- The open list: the least key comes out first, and among equal keys the newest.
--
-- Many entries share a key, so each key has a stack of entries, and only the distinct keys are in
-- a binary heap. Stacks are linked lists in flat arrays; spent entries are used again.

local function new()
  return { keys = {}, count = 0, tops = {}, items = {}, below = {}, used = 0, spare = 0 }
end

local function add_key(queue, key)
  local keys, at = queue.keys, queue.count + 1
  queue.count = at
  while at > 1 do
    local parent = (at - at % 2) / 2
    if keys[parent] < key then
      break
    end
    keys[at], at = keys[parent], parent
  end
  keys[at] = key
end

local function drop_least_key(queue)
  local keys, count = queue.keys, queue.count - 1
  local key, at, child = keys[count + 1], 1, 2
  queue.count = count
  while child <= count do
    if child < count and keys[child + 1] < keys[child] then
      child = child + 1
    end
    if key < keys[child] then
      break
    end
    keys[at], at, child = keys[child], child, child * 2
  end
  keys[at] = key
end

local function push(queue, key, item)
  local entry, below, top = queue.spare, queue.below, queue.tops[key]
  if entry > 0 then
    queue.spare = below[entry]
  else
    entry = queue.used + 1
    queue.used = entry
  end
  queue.items[entry], below[entry], queue.tops[key] = item, top or 0, entry
  if not top then
    add_key(queue, key)
  end
end

-- The next item and its key. The queue must not be empty: its `count` is above 0.
local function pop(queue)
  local key, tops, below = queue.keys[1], queue.tops, queue.below
  local entry = tops[key]
  if below[entry] > 0 then
    tops[key] = below[entry]
  else
    tops[key] = nil
    drop_least_key(queue)
  end
  below[entry], queue.spare = queue.spare, entry
  return queue.items[entry], key
end

return { new = new, push = push, pop = pop }
end)()

----------------------------------------------------------------------------------------------------
modules.heat = (function()
-- Heat maps: the cost of walking from every cell to the nearest goal.
local arguments = modules.arguments
local grids = modules.grid
local moves = modules.moves
local queues = modules.queue

local refuse, step = arguments.refuse, moves.step

---A snapshot, in plain data. Read it with `heat_at`.
---@class twinpath.HeatMap
---@field width integer
---@field height integer

local KIND = "twinpath heat map 1"
local FAR = 10000000000000
local WALL = -FAR

local is_heat = arguments.instance(KIND, "a heat map")
local STEP_OPTIONS = { away = arguments.flag }

---The cost of walking from each cell to the nearest of `goals`.
---@param grid twinpath.Grid
---@param goals twinpath.Cell[]
---@return twinpath.HeatMap
local function heat_map(grid, goals)
  refuse(grids.check(grid) or arguments.cells("goals", goals, grid))
  local ground, values, costs, queue = grid.costs, {}, {}, queues.new()
  for index = 1, grid.slots do
    values[index], costs[index] = ground[index] > 0 and FAR or WALL, ground[index]
  end
  for _, goal in ipairs(goals) do
    local index = moves.index_of(grid, goal)
    if values[index] == FAR then
      values[index] = 0
      queues.push(queue, 0, index)
    end
  end
  while queue.count > 0 do
    local index, value = queues.pop(queue)
    if value == values[index] then
      for direction = 1, moves.direction_count(grid) do
        local to, base = step(grid, ground, 0, index, direction)
        if to and value + base * ground[index] < values[to] then
          values[to] = value + base * ground[index]
          queues.push(queue, values[to], to)
        end
      end
    end
  end
  return {
    kind = KIND,
    width = grid.width,
    height = grid.height,
    moves = grid.moves,
    step_cost = grid.step_cost,
    stride = grid.stride,
    values = values,
    costs = costs,
  }
end

local function value_at(heat, index)
  local value = heat.values[index]
  return value < FAR and value > WALL and value or nil
end

---The heat of a cell, or nil where there is no route.
---@param heat twinpath.HeatMap
---@param cell twinpath.Cell
---@return integer?
local function heat_at(heat, cell)
  refuse(is_heat("heat", heat) or arguments.cell("cell", cell, heat))
  return value_at(heat, moves.index_of(heat, cell))
end

---The neighbour on a cheapest way to a goal, or with `away` the hottest neighbour.
---@param heat twinpath.HeatMap
---@param cell twinpath.Cell
---@param options? {away?: boolean}
---@return twinpath.Cell?
local function next_step(heat, cell, options)
  refuse(
    is_heat("heat", heat)
      or arguments.cell("cell", cell, heat)
      or arguments.options(options, STEP_OPTIONS)
  )
  local index, values = moves.index_of(heat, cell), heat.values
  local away, value, best = options and options.away, value_at(heat, index), nil
  for direction = 1, value and moves.direction_count(heat) or 0 do
    local to, base = step(heat, values, WALL, index, direction)
    if to and away and values[to] > value then
      best, value = to, values[to]
    elseif to and not away and values[to] + base * heat.costs[to] == value then
      return moves.cell_at(heat, to)
    end
  end
  return best and moves.cell_at(heat, best)
end

return { heat_map = heat_map, heat_at = heat_at, next_step = next_step }
end)()

----------------------------------------------------------------------------------------------------
modules.jump = (function()
-- Jump point search: on uniform ground, only cells where a path may have to turn are offered.
local moves = modules.moves
local route = modules.route

local STRAIGHT, DIAGONAL, abs, sign = moves.STRAIGHT, moves.DIAGONAL, math.abs, route.sign
local LONGEST_DIAGONAL = 8

local function straight_run(grid, search, offer, from, x, y, dx, dy, spent)
  local direction = dx ~= 0 and 2 - dx or 3 - dy
  local run = grid.jumps[direction][y * grid.stride + x + 1]
  local across, down = search.goal_x - x, search.goal_y - y
  local to_goal = across * dx + down * dy
  if across * dy == down * dx and to_goal > 0 and to_goal <= abs(run) then
    run = to_goal
  end
  if run > 0 then
    offer(grid, search, from, x + run * dx, y + run * dy, spent + run * STRAIGHT)
  end
end

local function diagonal_run(grid, search, offer, from, x, y, dx, dy, spent)
  local costs, index, down = grid.costs, from, dy * grid.stride
  for length = 1, LONGEST_DIAGONAL do
    if costs[index + dx] == 0 or costs[index + down] == 0 or costs[index + dx + down] == 0 then
      return
    end
    index, x, y, spent = index + dx + down, x + dx, y + dy, spent + DIAGONAL
    if index == search.goal or length == LONGEST_DIAGONAL then
      return offer(grid, search, from, x, y, spent)
    end
    straight_run(grid, search, offer, from, x, y, dx, 0, spent)
    straight_run(grid, search, offer, from, x, y, 0, dy, spent)
  end
end

local function jumps(grid, search, offer, index, spent)
  local x, y = moves.position(grid, index)
  local parent_x, parent_y = moves.position(grid, search.parents[index])
  local across, down = x - parent_x, y - parent_y
  local dx, dy = sign(across), sign(down)
  if dx == 0 and dy == 0 then
    for direction = 1, 8 do
      local run = direction <= 4 and straight_run or diagonal_run
      run(grid, search, offer, index, x, y, moves.DX[direction], moves.DY[direction], spent)
    end
  elseif abs(across) == abs(down) then
    straight_run(grid, search, offer, index, x, y, dx, 0, spent)
    straight_run(grid, search, offer, index, x, y, 0, dy, spent)
    diagonal_run(grid, search, offer, index, x, y, dx, dy, spent)
  else
    if abs(across) > abs(down) then
      dy = 0
    else
      dx = 0
    end
    straight_run(grid, search, offer, index, x, y, dx, dy, spent)
    local costs, ahead = grid.costs, dx + dy * grid.stride
    for turn = 1, -1, -2 do
      local side_x, side_y = abs(dy) * turn, abs(dx) * turn
      local beside = index + side_x + side_y * grid.stride
      if costs[beside] > 0 and costs[beside - ahead] == 0 then
        straight_run(grid, search, offer, index, x, y, side_x, side_y, spent)
        diagonal_run(grid, search, offer, index, x, y, dx + side_x, dy + side_y, spent)
      end
    end
  end
end

return { jumps = jumps }
end)()

----------------------------------------------------------------------------------------------------
modules.path = (function()
-- Cheapest paths.
local arguments = modules.arguments
local jump = modules.jump
local jump_table = modules.jump_table
local moves = modules.moves
local queues = modules.queue
local route = modules.route

local abs = math.abs
local TAKEN = -1
local OPTIONS = { heuristic = arguments.choice({ "manhattan", "diagonal", "none" }) }

-- Every estimate weighs the longer and the shorter axis distance.
local function estimate_weights(grid, heuristic)
  local four = grid.moves == "four"
  if heuristic == "none" then
    return 0, 0
  elseif heuristic == "manhattan" or (four and not heuristic) then
    return grid.step_cost, grid.step_cost
  end
  return grid.step_cost, four and 0 or moves.DIAGONAL - moves.STRAIGHT
end

local function offer(grid, search, from, x, y, total)
  local index = y * grid.stride + x + 1
  local known = search.best[index]
  if not known or total < known then
    search.best[index], search.parents[index] = total, from
    local long, short = abs(x - search.goal_x), abs(y - search.goal_y)
    if long < short then
      long, short = short, long
    end
    queues.push(search.queue, total + long * search.per_long + short * search.per_short, index)
  end
end

local function neighbours(grid, search, index, spent)
  local x, y = moves.position(grid, index)
  for direction = 1, moves.direction_count(grid) do
    local to, base = moves.step(grid, grid.costs, 0, index, direction)
    if to then
      local total = spent + base * grid.costs[to]
      offer(grid, search, index, x + moves.DX[direction], y + moves.DY[direction], total)
    end
  end
end

---A cheapest path from `start` to `goal`.
---@param grid twinpath.Grid
---@param start twinpath.Cell
---@param goal twinpath.Cell
---@param options? {heuristic?: "manhattan"|"diagonal"|"none"}
---@return twinpath.Path
local function find_path(grid, start, goal, options)
  arguments.refuse(route.check_ends(grid, start, goal) or arguments.options(options, OPTIONS))
  local heuristic = options and options.heuristic
  local first, last = moves.index_of(grid, start), moves.index_of(grid, goal)
  local refusal = route.blocked(grid.costs, first, last)
  if refusal then
    return refusal
  end
  local jumping = grid.moves == "eight" and grid.dear_cells == 0 and not heuristic
  if jumping and not grid.jumps then
    jump_table.build(grid)
  end
  local best, queue = { [first] = 0 }, queues.new()
  local search = { goal = last, best = best, parents = { [first] = first }, queue = queue }
  search.goal_x, search.goal_y = moves.position(grid, last)
  search.per_long, search.per_short = estimate_weights(grid, heuristic)
  queues.push(queue, 0, first)
  while queue.count > 0 do
    local index = queues.pop(queue)
    local spent = best[index]
    if index == last then
      return { status = "found", cells = route.trace(grid, search.parents, last), cost = spent }
    elseif spent ~= TAKEN then
      best[index] = TAKEN
      if jumping then
        jump.jumps(grid, search, offer, index, spent)
      else
        neighbours(grid, search, index, spent)
      end
    end
  end
  return route.failed("unreachable")
end

return { find_path = find_path }
end)()

----------------------------------------------------------------------------------------------------
modules.sight = (function()
-- Bresenham's line, and line of sight along it.
local arguments = modules.arguments
local grids = modules.grid
local moves = modules.moves
local route = modules.route

local abs, floor, sign = math.abs, math.floor, route.sign
local CLEAR, MAX_CELLS = grids.CLEAR, arguments.MAX_CELLS
local OPTIONS = { mode = arguments.choice({ "symmetric", "classic" }) }

local function check_end(name, cell)
  return arguments.cell_between(name, cell, 1 - MAX_CELLS, MAX_CELLS + 1, MAX_CELLS + 1)
end

---Bresenham's cells from `a` to `b`, both included.
---@param a twinpath.Cell
---@param b twinpath.Cell
---@return twinpath.Cell[]
local function line(a, b)
  arguments.refuse(check_end("a", a) or check_end("b", b))
  local x, y, dx, dy = floor(a.x), floor(a.y), b.x - a.x, b.y - a.y
  local length = math.max(abs(dx), abs(dy))
  arguments.refuse(
    length >= MAX_CELLS and arguments.problem("b", "a line of at most " .. MAX_CELLS .. " cells", b)
  )
  local cells = { { x = x, y = y } }
  for step = 1, length do
    cells[step + 1] = {
      x = x + sign(dx) * floor((2 * step * abs(dx) + length) / (2 * length)),
      y = y + sign(dy) * floor((2 * step * abs(dy) + length) / (2 * length)),
    }
  end
  return cells
end

-- The first cell after `a` that stops the line to `b`. The classic line is stopped by `b` itself,
-- but not by the crack between two diagonal walls.
local function blocker(grid, a, b, classic)
  local marks, index = grid.marks, moves.index_of(grid, a)
  local long, short = abs(b.x - a.x), abs(b.y - a.y)
  local ahead, aside = sign(b.x - a.x), sign(b.y - a.y) * grid.stride
  if long < short then
    long, short, ahead, aside = short, long, aside, ahead
  end
  local drift = 0
  for step = 1, long do
    index, drift = index + ahead, drift + short
    if 2 * drift >= long then
      if not classic and marks[index] < CLEAR and marks[index - ahead + aside] < CLEAR then
        return index
      end
      index, drift = index + aside, drift - long
    end
    if marks[index] < CLEAR and (classic or step < long) then
      return index
    end
  end
end

---Whether `a` sees `b`. By default the answer is the same both ways.
---@param grid twinpath.Grid
---@param a twinpath.Cell
---@param b twinpath.Cell
---@param options? {mode?: "symmetric"|"classic"}
---@return boolean
local function line_of_sight(grid, a, b, options)
  arguments.refuse(
    grids.check(grid)
      or arguments.cell("a", a, grid)
      or arguments.cell("b", b, grid)
      or arguments.options(options, OPTIONS)
  )
  if options and options.mode == "classic" then
    return grid.marks[moves.index_of(grid, a)] >= CLEAR and not blocker(grid, a, b, true)
  end
  return not (blocker(grid, a, b) and blocker(grid, b, a))
end

return { line = line, line_of_sight = line_of_sight }
end)()

----------------------------------------------------------------------------------------------------
modules.world = (function()
-- Between a game's world units and cells.
local arguments = modules.arguments
local grids = modules.grid

local FARTHEST, FINEST = 1000000000, 0.000001

local check_position = arguments.number(-FARTHEST, FARTHEST)
local check_length = arguments.number(0, FARTHEST)
local RECT_OPTIONS = { cell_size = arguments.number(FINEST, FARTHEST), mark = grids.check_mark }

-- The first and last cell along one axis that a stretch overlaps.
local function covered(start, length, cell_size, cells)
  if length == 0 then
    return 1, 0
  end
  local first, last = math.floor(start / cell_size) + 1, math.ceil((start + length) / cell_size)
  return math.max(first, 1), math.min(last, cells)
end

---Put a mark, `#` by default, on every cell that a rectangle in world units overlaps.
---@param grid twinpath.Grid
---@param left number
---@param top number
---@param width number
---@param height number
---@param options? {cell_size?: number, mark?: string}
local function block_rect(grid, left, top, width, height, options)
  arguments.refuse(
    grids.check(grid)
      or check_position("left", left)
      or check_position("top", top)
      or check_length("width", width)
      or check_length("height", height)
      or arguments.options(options, RECT_OPTIONS)
  )
  options = options or arguments.NO_OPTIONS
  local cell_size = options.cell_size or 1
  local first_x, last_x = covered(left, width, cell_size, grid.width)
  local first_y, last_y = covered(top, height, cell_size, grid.height)
  for y = first_y, last_y do
    for x = first_x, last_x do
      grids.write(grid, y * grid.stride + x + 1, options.mark or "#")
    end
  end
end

return { block_rect = block_rect }
end)()

----------------------------------------------------------------------------------------------------
-- Heat maps, paths and line of sight on grids. Cells are {x = 1, y = 1}, from the top left.
local classic = modules.classic
local grids = modules.grid
local heats = modules.heat
local paths = modules.path
local sight = modules.sight
local world = modules.world

return {
  make_grid = grids.make_grid,
  parse_grid = grids.parse_grid,
  grid_from_rows = grids.grid_from_rows,
  grid_text = grids.grid_text,
  get_cell = grids.get_cell,
  set_cell = grids.set_cell,
  block_rect = world.block_rect,
  heat_map = heats.heat_map,
  heat_at = heats.heat_at,
  next_step = heats.next_step,
  find_path = paths.find_path,
  line = sight.line,
  line_of_sight = sight.line_of_sight,
  classic = classic,
}

-- The jump distances of JPS+ (Harabor and Grastien, 2014), for straight runs alone.
--
-- A cell's entry is one number, since a search on a large map spends much of its time waiting for
-- memory. It is the cell's pattern plus UNITS[direction] times each of its four runs. A run that
-- only meets a wall is 0.
--
-- A row gives the patterns and the runs across, and a column gives the runs down and up. Each such
-- *line* is made when a run needs it, and dropped when an edit comes near. A row's entries are in
-- `rows` if it is made, and else in `unmade`; never in both, since a serializer would part them.
-- `columns` says which columns are made. Rows and columns count on through the layers.
local cells = require("twinpath.world.cells")
local grounds = require("twinpath.world.ground")
local lines = require("twinpath.fast.jump_lines")
local luajit = require("twinpath.fast.luajit")
local rules = require("twinpath.fast.jump_rules")

local PATTERNS, RUNS = rules.PATTERNS, lines.RUNS
local UNITS = { PATTERNS, PATTERNS * RUNS ^ 2, PATTERNS * RUNS, PATTERNS * RUNS ^ 3 }
local VERTICAL = luajit.float(UNITS[2])

-- entry * SCALES[direction] % RUNS is a run and a fraction. Direction 0 has no run.
local SCALES = {}
for direction = 0, 4 do
  SCALES[direction] = 1 / (UNITS[direction] or UNITS[4] * RUNS)
end

local function filled(count, value)
  local list = {}
  for i = 1, count do
    list[i] = value
  end
  return list
end

-- A "four" grid has no use for columns. `present` counts each layer's first rows that have entries.
local function new(grid)
  local row_count = grid.layers * (grid.height + 2)
  return {
    unmade = filled(row_count, false),
    present = filled(grid.layers, 0),
    rows = filled(row_count, false),
    columns = filled(grid.layers * grid.width, grid.moves == "four"),
  }
end

local function drop_lines(jumps, grid, near)
  for _, index in ipairs(near) do
    local x, y, z = cells.position(grid, index)
    local row = (z - 1) * (grid.height + 2) + y
    jumps.unmade[row] = jumps.rows[row] or jumps.unmade[row]
    jumps.rows[row] = false
    jumps.columns[(z - 1) * grid.width + x] = grid.moves == "four"
  end
end

-- To the table, a change in the `blocked` cells is a run of edits. It keeps them as a list.
local function set_blocked(jumps, grid, walker)
  local changed, listed = cells.copy_of(walker.blocked or {}), {}
  for index in pairs(changed) do
    listed[#listed + 1] = index
  end
  for _, index in ipairs(jumps.blocked or {}) do
    changed[index] = not changed[index] or nil
  end
  for index in pairs(changed) do
    drop_lines(jumps, grid, grounds.near_edit(grid, walker, index))
  end
  table.sort(listed)
  jumps.blocked = listed[1] and listed
end

local function entries_of(jumps, area, row)
  if not (jumps.rows[row] or jumps.unmade[row]) then
    jumps.unmade[row] = filled(area.width, luajit.float(0))
  end
  return jumps.rows[row] or jumps.unmade[row]
end

local function add_row(jumps, ground, is_even, row)
  local area = ground.area
  local entries, first = entries_of(jumps, area, row), row * area.stride + 2
  local patterns, runs = lines.read(ground, is_even, first, 1, area.stride, area.width)
  for x = 1, area.width do
    entries[x] = entries[x] - entries[x] % VERTICAL + runs[x] * PATTERNS + patterns[x + 1]
  end
  jumps.rows[row] = entries
  jumps.unmade[row] = false
end

local function add_column(jumps, ground, is_even, layer, x)
  local area, rows, unmade = ground.area, jumps.rows, jumps.unmade
  local above = layer * (area.height + 2)
  local _, runs =
    lines.read(ground, is_even, (above + 1) * area.stride + x + 1, area.stride, 1, area.height)
  for y = 1, area.height do
    local entries = rows[above + y] or unmade[above + y]
    entries[x] = entries[x] % VERTICAL + runs[y] * VERTICAL
  end
  jumps.columns[layer * area.width + x] = true
end

-- Makes a row, or with a minus a column; or else room for a row that the column passes. Returns the
-- effort, and whether the line is now made.
local function add_line(jumps, ground, walker, line)
  local area = ground.area
  local is_even = grounds.is_even(area, walker) and not area.links
  if line > 0 then
    add_row(jumps, ground, is_even, luajit.integer(line))
    return math.ceil(area.width / 2), true
  end
  local layer = luajit.integer((-line - 1) / area.width)
  local present = jumps.present[layer + 1]
  if present < area.height then
    entries_of(jumps, area, layer * (area.height + 2) + present + 1)
    jumps.present[layer + 1] = present + 1
    return math.ceil(area.width / 8), false
  end
  add_column(jumps, ground, is_even, layer, -line - layer * area.width)
  return math.ceil(area.height / 2), true
end

local function add_all_lines(jumps, ground, walker)
  local height = ground.area.height
  for row = 1, #jumps.rows do
    if (row - 1) % (height + 2) < height and not jumps.rows[row] then
      add_line(jumps, ground, walker, row)
    end
  end
  for column = 1, #jumps.columns do
    while not jumps.columns[column] do
      add_line(jumps, ground, walker, -column)
    end
  end
end

-- A cell's entry, as it would be if the table knew of the arrivals. `ways` are the cell's.
local function with_arrivals(ground, aim, entry, x, y, index, ways)
  luajit.end_trace()
  for place = 1, 3 do
    local direction = ways[place]
    local dx, dy, costs = rules.DX[direction], rules.DY[direction], ground.costs
    if
      dx ~= 0 and y >= aim.top and y <= aim.bottom or dy ~= 0 and x >= aim.left and x <= aim.right
    then
      local ahead, run = dx + dy * ground.area.stride, math.floor(entry / UNITS[direction] % RUNS)
      local last = dx > 0 and aim.right - x
        or dx < 0 and x - aim.left
        or dy > 0 and aim.bottom - y
        or y - aim.top
      for length = 1, math.min(last, run > 0 and run or RUNS - 1) do
        if costs[index + length * ahead] == 0 then
          break
        elseif aim.arrivals[index + length * ahead] then
          entry = entry + (length - run) * UNITS[direction]
          break
        end
      end
    end
  end
  return entry
end

return {
  RUNS = RUNS,
  SCALES = SCALES,
  new = new,
  drop_lines = drop_lines,
  set_blocked = set_blocked,
  add_line = add_line,
  add_all_lines = add_all_lines,
  with_arrivals = with_arrivals,
}

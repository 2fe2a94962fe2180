-- The grid itself: how it is laid out, and the checks on one.
local arguments = require("twinpath.arguments")
local cells = require("twinpath.world.cells")
local edits = require("twinpath.world.edits")
local links = require("twinpath.world.links")
local marks = require("twinpath.world.marks")
local seams = require("twinpath.world.seams")
local square = require("twinpath.world.square")
local version = require("twinpath.version")

local MAX_CELLS = arguments.MAX_CELLS

---@alias twinpath.Moves "four"|"eight"|"cut"|"squeeze"|"hex"|"none"

---Plain data. Only these fields are public.
---@class twinpath.Grid
---@field width integer
---@field height integer
---@field layers integer
---@field moves twinpath.Moves
---@field step_cost integer the cost of a straight step on open ground: 70 with diagonals, or else 1

---@class twinpath.GridOptions
---@field moves? twinpath.Moves "four" by default
---@field legend? twinpath.Legend marks of your own
---@field diagonal_cost? integer 70 to 140, against 70 for a straight step; 99 by default

local KIND = "twinpath grid 3"
local STRAIGHT, DIAGONAL = 70, 99

local is_grid = arguments.instance(KIND)
local check_moves = arguments.choice({ "four", "eight", "cut", "squeeze", "hex", "none" })
local check_diagonal_cost = arguments.whole(STRAIGHT, 2 * STRAIGHT)

-- Some option checks, with those of a new grid added.
local function with_options(rules)
  rules.moves, rules.legend, rules.diagonal_cost =
    check_moves, marks.check_legend, check_diagonal_cost
  return rules
end

local function check_diagonals(moves, diagonal_cost)
  if diagonal_cost and not square.SIDES_NEEDED[moves or "four"] then
    return arguments.no_meaning("diagonal_cost", moves or "four", diagonal_cost)
  end
end

local function check_size(name, width, height, layers)
  if width * height * layers > MAX_CELLS then
    local size = width .. " x " .. height .. (layers > 1 and " x " .. layers or "")
    return name .. ": expected at most " .. MAX_CELLS .. " cells, got " .. size
  end
end

-- Works out what follows from a grid's marks and costs. `cache` is where fast/ keeps its tables.
local function complete(grid)
  cells.lay_out(grid)
  grid.slots, grid.cache = #grid.marks, {}
  seams.count(grid)
  local own_costs = {}
  for i, mark in ipairs(marks.sorted(grid.legend)) do
    own_costs[i] = string.byte(mark) * 128 + grid.legend[mark].cost
  end
  edits.begin(grid, edits.stirred(grid.diagonal_cost, own_costs))
end

-- Makes everything again from the part that lasts (see layouts.lua). That serves a grid that
-- another release saved, and one whose edit was cut short, as by a host's timeout: each cell's mark
-- and each link out of a cell is always whole.
local function renew(grid)
  grid.release = nil
  local _, cost_by_byte = marks.tables(grid.legend)
  local costs, costly_cells, walkable_cells = {}, 0, 0
  for index, code in ipairs(grid.marks) do
    costs[index] = cost_by_byte[code % marks.CLEAR]
    costly_cells = costly_cells + (costs[index] > 1 and 1 or 0)
    walkable_cells = walkable_cells + (costs[index] > 0 and 1 or 0)
  end
  grid.costs, grid.costly_cells, grid.walkable_cells = costs, costly_cells, walkable_cells
  complete(grid)
  links.renew(grid)
  for _, link in ipairs(links.all(grid.links)) do
    edits.record_link(grid, link.from, link.to, link.cost)
  end
  grid.release = version
end

local function check(grid)
  local message = is_grid("grid", grid) or grid.links and arguments.number_keys("grid", grid.links)
  if not message and grid.release ~= version then
    renew(grid)
  end
  return message
end

local function shape(area)
  local layers = area.layers > 1 and " x " .. area.layers or ""
  return area.width .. " x " .. area.height .. layers .. ' "' .. area.moves .. '"'
end

local function check_fits(name, made, grid)
  if
    made.width ~= grid.width
    or made.height ~= grid.height
    or made.layers ~= grid.layers
    or made.moves ~= grid.moves
  then
    return name
      .. ": expected one made on a "
      .. shape(grid)
      .. " grid, got one for "
      .. shape(made)
  end
end

-- From the rows of each layer, whose marks have been checked.
local function build(layers, moves, legend, diagonal_cost)
  local width, height, has_diagonals =
    #layers[1][1], #layers[1], square.SIDES_NEEDED[moves or "four"]
  local code_by_byte, cost_by_byte = marks.tables(legend)
  local codes, costs, tally, index, byte = {}, {}, {}, 0, string.byte
  for mark = 0, marks.CLEAR - 1 do
    tally[mark] = 0
  end
  for _, rows in ipairs(layers) do
    for y = 0, height + 1 do
      local row = rows[y] or ""
      for x = 0, width + 1 do
        local mark = byte(row, x) or marks.BORDER
        index = index + 1
        codes[index], costs[index] = code_by_byte[mark], cost_by_byte[mark]
        tally[mark] = tally[mark] + 1
      end
    end
  end
  local costly_cells, walkable_cells = 0, 0
  for mark, cost in pairs(cost_by_byte) do
    costly_cells = costly_cells + (cost > 1 and tally[mark] or 0)
    walkable_cells = walkable_cells + (cost > 0 and tally[mark] or 0)
  end
  local grid = {
    kind = KIND,
    release = version,
    width = width,
    height = height,
    layers = #layers,
    moves = moves or "four",
    step_cost = has_diagonals and STRAIGHT or 1,
    diagonal_cost = diagonal_cost and math.floor(diagonal_cost) or DIAGONAL,
    legend = legend,
    marks = codes,
    costs = costs,
    costly_cells = costly_cells,
    walkable_cells = walkable_cells,
  }
  complete(grid)
  return grid
end

return {
  DIAGONAL = DIAGONAL,
  check = check,
  check_moves = check_moves,
  check_diagonal_cost = check_diagonal_cost,
  check_diagonals = check_diagonals,
  check_size = check_size,
  check_fits = check_fits,
  with_options = with_options,
  build = build,
}

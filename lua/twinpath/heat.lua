-- Heat maps: the cost of walking from every cell to the nearest goal.
local arguments = require("twinpath.arguments")
local grids = require("twinpath.grid")
local moves = require("twinpath.moves")
local queues = require("twinpath.queue")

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

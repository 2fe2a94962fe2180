-- The record that every path finder gives.
local arguments = require("twinpath.arguments")
local grids = require("twinpath.grid")
local moves = require("twinpath.moves")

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

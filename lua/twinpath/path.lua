-- Cheapest paths.
local arguments = require("twinpath.arguments")
local jump = require("twinpath.jump")
local jump_table = require("twinpath.jump_table")
local moves = require("twinpath.moves")
local queues = require("twinpath.queue")
local route = require("twinpath.route")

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

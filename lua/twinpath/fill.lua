-- Dijkstra's algorithm, which fills a heat map outwards from its goals.
--
-- Cells wait in buckets one straight step wide. No cell of a bucket can improve another, so a whole
-- bucket spreads as one wave, in any order. Heat is unique, so the order never shows in a result.
local ground = require("twinpath.ground")
local moves = require("twinpath.moves")
local queues = require("twinpath.queue")

local DX, DY, min = moves.DX, moves.DY, math.min

-- Besides heat, `values` holds FAR for a walkable cell with no route and WALL for a blocked one.
-- With `max_cost` it holds nothing for cells that the fill never came near.
local FAR = 10000000000000
local WALL = -FAR
local MAX_COST = 1000000000000
local KIND = "twinpath heat map 1"

local function has_heat(value)
  return value and value < FAR and value > WALL
end

local function is_uniform(grid, request)
  return grid.dear_cells == 0 and request.wall_cost == 0
end

-- The state of a fill that has nothing to prepare and no cell waiting.
local function resume(heat)
  return {
    heat = heat,
    unprepared = 0,
    unseeded = 0,
    levels = queues.new(),
    buckets = {},
    wave = { count = 0 },
    spare = {},
  }
end

-- `heat` is the table to fill. Its arrays are used again, unless it must start empty.
local function start(grid, request, heat)
  local is_dense = request.max_cost == MAX_COST
  heat.kind, heat.request, heat.stamp = KIND, request, grid.stamp
  heat.width, heat.height, heat.stride = grid.width, grid.height, grid.stride
  heat.moves, heat.step_cost = grid.moves, grid.step_cost
  heat.values = is_dense and heat.values or {}
  -- The terrain as it was, where that is not 1; and each goal's starting value.
  heat.costs = is_dense and not is_uniform(grid, request) and heat.costs or {}
  heat.goals = {}
  local fill = resume(heat)
  fill.unprepared, fill.unseeded = is_dense and grid.slots or 0, #request.cells
  fill.is_flood = is_dense
    and grid.moves == "four"
    and is_uniform(grid, request)
    and not request.values
  return fill
end

local function new_bucket(fill, level)
  local bucket = table.remove(fill.spare) or { count = 0 }
  fill.buckets[level] = bucket
  queues.push(fill.levels, level, level)
  return bucket
end

local function offer(fill, index, value)
  local heat = fill.heat
  local values = heat.values
  if value > heat.request.max_cost then
    values[index] = values[index] or FAR
  elseif value < (values[index] or FAR) then
    local level = value - value % heat.step_cost
    local bucket = fill.buckets[level] or new_bucket(fill, level)
    bucket.count = bucket.count + 1
    values[index], bucket[bucket.count] = value, index
  end
end

local function prepare(grid, fill, costs, budget)
  local values, count = fill.heat.values, min(budget, fill.unprepared)
  local first = grid.slots - fill.unprepared + 1
  for index = first, first + count - 1 do
    values[index] = costs[index] > 0 and FAR or WALL
  end
  if not is_uniform(grid, fill.heat.request) then
    local kept = fill.heat.costs
    for index = first, first + count - 1 do
      kept[index] = costs[index]
    end
  end
  fill.unprepared = fill.unprepared - count
  return budget - count
end

local function seed(fill, costs, budget)
  local request, goals, count = fill.heat.request, fill.heat.goals, min(budget, fill.unseeded)
  for i = fill.unseeded, fill.unseeded - count + 1, -1 do
    local index, value = request.cells[i], request.values and request.values[i] or 0
    goals[index] = min(value, goals[index] or FAR)
    if costs[index] > 0 then
      offer(fill, index, value)
    end
  end
  fill.unseeded = fill.unseeded - count
  return budget - count
end

-- Four ways on even ground: the first offer to a cell is its best, and all offers are alike.
local function flood(fill, first, last)
  local values, stride, wave = fill.heat.values, fill.heat.stride, fill.wave
  local value = fill.level + 1
  local bucket = fill.buckets[value] or new_bucket(fill, value)
  local count, far = bucket.count, FAR
  for i = first, last do
    local index = wave[i]
    local to = index + 1
    if values[to] == far then
      count = count + 1
      values[to], bucket[count] = value, to
    end
    to = index - 1
    if values[to] == far then
      count = count + 1
      values[to], bucket[count] = value, to
    end
    to = index + stride
    if values[to] == far then
      count = count + 1
      values[to], bucket[count] = value, to
    end
    to = index - stride
    if values[to] == far then
      count = count + 1
      values[to], bucket[count] = value, to
    end
  end
  bucket.count = count
end

local function spread(fill, costs, first, last)
  local heat, wave = fill.heat, fill.wave
  local values, kept, outward = heat.values, heat.costs, heat.request.outward
  for i = first, last do
    local index = wave[i]
    if costs[index] > 1 then
      kept[index] = costs[index]
    end
  end
  local settled = fill.level + heat.step_cost
  for direction = 1, moves.direction_count(heat) do
    local across, down = DX[direction], DY[direction] * heat.stride
    local base = direction <= 4 and heat.step_cost or moves.DIAGONAL
    local needed = direction <= 4 and 0 or moves.SIDES_NEEDED[heat.moves]
    for i = first, last do
      local from = wave[i]
      local to = from + across + down
      if (values[to] or FAR) > settled and costs[to] > 0 then
        local sides = (costs[from + across] > 0 and 1 or 0) + (costs[from + down] > 0 and 1 or 0)
        if sides >= needed then
          offer(fill, to, values[from] + base * costs[outward and to or from])
        end
      end
    end
  end
end

local function next_wave(fill)
  local level = queues.pop(fill.levels)
  fill.spare[#fill.spare + 1] = fill.wave
  fill.wave, fill.level, fill.buckets[level] = fill.buckets[level], level, nil
end

-- Returns the heat map, or nil if the budget ran out first.
local function work(grid, fill, budget, costs)
  local request = fill.heat.request
  costs = costs or ground.costs_for(grid, request)
  budget = seed(fill, costs, prepare(grid, fill, costs, budget))
  while budget > 0 do
    local last = fill.wave.count
    if last > 0 then
      local count = min(last, budget)
      if fill.is_flood then
        flood(fill, last - count + 1, last)
      else
        spread(fill, costs, last - count + 1, last)
      end
      fill.wave.count, budget = last - count, budget - count
    elseif fill.levels.count > 0 then
      next_wave(fill)
    else
      return fill.heat
    end
  end
end

return {
  FAR = FAR,
  WALL = WALL,
  MAX_COST = MAX_COST,
  KIND = KIND,
  has_heat = has_heat,
  resume = resume,
  start = start,
  offer = offer,
  work = work,
}

-- Dijkstra's algorithm, which fills a heat map outwards from its goals.
--
-- Cells wait in buckets one straight step wide. No cell of a bucket can improve another, so a whole
-- bucket spreads as one wave, in any order. Heat is unique, so the order never shows in a result.
local ground = require("twinpath.ground")
local moves = require("twinpath.moves")
local queues = require("twinpath.queue")

local DX, DY, min = moves.DX, moves.DY, math.min

local MAX_COST = 1000000000000
local KIND = "twinpath heat map 1"

-- Besides heat, `values` holds heat.far for a walkable cell with no route, and -heat.far for a
-- blocked one. With `max_cost` it holds nothing for cells that the fill never came near. The first
-- of these two serves where it can, since LuaJIT on ARM is much faster with 32-bit numbers.
local SMALL_FAR, LARGE_FAR = 1000000000, 10000000000000

-- A cell's first value, by its cost. A look-up is faster than a branch that cannot be predicted.
local FIRST_VALUES = {}
for _, far in ipairs({ SMALL_FAR, LARGE_FAR }) do
  FIRST_VALUES[far] = { [0] = -far }
  for cost = 1, ground.DEAREST do
    FIRST_VALUES[far][cost] = far
  end
end

local offers, found = {}, {} -- of the wave that is spreading

local function has_heat(heat, index)
  local value = heat.values[index]
  return value and value < heat.far and value > -heat.far
end

-- Above any heat that edits could bring about, with room for a flee map's doubling.
local function far_for(grid, request)
  local dearest_step = (9 + request.wall_cost) * (grid.moves == "four" and 1 or moves.DIAGONAL)
  return not request.values and 3 * grid.slots * dearest_step < SMALL_FAR and SMALL_FAR or LARGE_FAR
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
  heat.moves, heat.step_cost, heat.far = grid.moves, grid.step_cost, far_for(grid, request)
  heat.values = is_dense and heat.values or {}
  -- The terrain as it was, where that is not 1; and each goal's starting value.
  heat.costs = is_dense and not is_uniform(grid, request) and heat.costs or {}
  heat.goals = {}
  local fill = resume(heat)
  fill.unprepared, fill.unseeded = is_dense and grid.slots or 0, #request.cells
  fill.is_prepared = is_dense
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

-- Puts the first `count` cells of `found` in the buckets for their heat.
local function file(fill, count)
  local values, buckets, step_cost = fill.heat.values, fill.buckets, fill.heat.step_cost
  for i = 1, count do
    local index = found[i]
    local value = values[index]
    local level = value - value % step_cost
    local bucket = buckets[level] or new_bucket(fill, level)
    local size = bucket.count + 1
    bucket.count, bucket[size] = size, index
  end
end

local function offer(fill, index, value)
  local heat = fill.heat
  heat.values[index] = heat.values[index] or heat.far
  if value < heat.values[index] and value <= heat.request.max_cost then
    heat.values[index], found[1] = value, index
    file(fill, 1)
  end
end

local function prepare(grid, fill, costs, budget)
  local values, count = fill.heat.values, min(budget, fill.unprepared)
  local first = grid.slots - fill.unprepared + 1
  local first_values = FIRST_VALUES[fill.heat.far]
  for index = first, first + count - 1 do
    values[index] = first_values[costs[index]]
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
    goals[index] = min(value, goals[index] or value)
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
  local count, far = bucket.count, fill.heat.far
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

-- Gives a first value to the wave's neighbours, in a map that was not prepared whole.
local function reveal(heat, costs, wave, first, last)
  local values, first_values = heat.values, FIRST_VALUES[heat.far]
  for direction = 1, moves.direction_count(heat) do
    local offset = DX[direction] + DY[direction] * heat.stride
    for i = first, last do
      local to = wave[i] + offset
      values[to] = values[to] or first_values[costs[to]]
    end
  end
  for i = first, last do
    heat.costs[wave[i]] = costs[wave[i]]
  end
end

-- What each cell of the wave offers for a step of this base. The walker enters the cell itself,
-- or in an outward map the one at `offset`.
local function price(heat, costs, wave, first, last, base, offset)
  local values, max_cost, far = heat.values, heat.request.max_cost, heat.far
  for i = first, last do
    local index = wave[i]
    offers[i] = values[index] + base * costs[index + offset]
  end
  for i = first, max_cost < MAX_COST and last or 0 do
    offers[i] = offers[i] <= max_cost and offers[i] or far
  end
end

-- One direction at a time makes loops with a single branch, which LuaJIT compiles well.
local function sweep_straight(values, wave, first, last, count, offset)
  for i = first, last do
    local to = wave[i] + offset
    if offers[i] < values[to] then
      count = count + 1
      values[to], found[count] = offers[i], to
    end
  end
  return count
end

local function sweep_diagonal(heat, wave, first, last, count, across, down)
  local values, wall, offset = heat.values, -heat.far, across + down
  local needed = moves.SIDES_NEEDED[heat.moves]
  for i = first, last do
    local to = wave[i] + offset
    if
      offers[i] < values[to]
      and (values[to - across] > wall and 1 or 0) + (values[to - down] > wall and 1 or 0)
        >= needed
    then
      count = count + 1
      values[to], found[count] = offers[i], to
    end
  end
  return count
end

local function spread(fill, costs, first, last)
  local heat, wave, count = fill.heat, fill.wave, 0
  local outward = heat.request.outward
  if not fill.is_prepared then
    reveal(heat, costs, wave, first, last)
  end
  for direction = 1, moves.direction_count(heat) do
    local across, down = DX[direction], DY[direction] * heat.stride
    if outward or direction == 1 or direction == 5 then
      local base = direction <= 4 and heat.step_cost or moves.DIAGONAL
      price(heat, costs, wave, first, last, base, outward and across + down or 0)
    end
    if direction <= 4 then
      count = sweep_straight(heat.values, wave, first, last, count, across + down)
    else
      count = sweep_diagonal(heat, wave, first, last, count, across, down)
    end
  end
  file(fill, count)
end

-- A cell whose heat has since fallen into an earlier bucket has spread from there already.
local function drop_stale(wave, values, level)
  local count = 0
  for i = 1, wave.count do
    local index = wave[i]
    if values[index] >= level then
      count = count + 1
      wave[count] = index
    end
  end
  wave.count = count
end

local function next_wave(fill)
  local level = queues.pop(fill.levels)
  fill.spare[#fill.spare + 1] = fill.wave
  fill.wave, fill.level, fill.buckets[level] = fill.buckets[level], level, nil
  if not fill.is_flood then
    drop_stale(fill.wave, fill.heat.values, level)
  end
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
  MAX_COST = MAX_COST,
  KIND = KIND,
  has_heat = has_heat,
  resume = resume,
  start = start,
  offer = offer,
  work = work,
}

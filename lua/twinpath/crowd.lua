-- Many walkers on one heat map.
local arguments = require("twinpath.arguments")
local descent = require("twinpath.descent")
local fills = require("twinpath.fill")
local heats = require("twinpath.heat")
local moves = require("twinpath.moves")

local downhill = descent.downhill
local DX, DY = moves.DX, moves.DY

-- Enough steps to get round those who stand beside a goal.
local function reach(heat)
  return heat.moves == "four" and 8 or 4
end

-- These are kept between calls so that a tick makes no garbage. Nothing in them outlives a call.
local places, ranks, turns = {}, {}, {} -- by walker
local occupied = {} -- by index: true, or STANDING for a walker that has had its turn and stayed
local crossed = {} -- each 2 x 2 block that a diagonal step has crossed, by its top left cell
local reached, first_steps = {}, {} -- one walker's search
local STANDING = 1

local function clear(set)
  for key in pairs(set) do
    set[key] = nil
  end
end

local function block_crossed(heat, from, to)
  local gap = math.abs(to - from)
  if gap ~= 1 and gap ~= heat.stride then
    return math.min(from, to) - (gap < heat.stride and 1 or 0)
  end
end

local function allows(heat, from, to)
  return not occupied[to] and not crossed[block_crossed(heat, from, to)]
end

local function way_is_clear(heat, step)
  for _ = 2, reach(heat) do
    step = step and downhill(heat, step)
    if occupied[step] == STANDING then
      return false
    end
  end
  return true
end

-- The first step towards the coolest cell within reach through free cells.
local function way_round(heat, start)
  local values, best, first, count = heat.values, start, 1, 1
  reached[1], first_steps[start] = start, start
  for _ = 1, reach(heat) do
    local last = count
    for i = first, last do
      local from = reached[i]
      for direction = 1, moves.direction_count(heat) do
        local to = from + DX[direction] + DY[direction] * heat.stride
        if
          not (occupied[to] or first_steps[to])
          and moves.step(heat, values, -heat.far, from, direction)
          and values[to] < heat.far
          and allows(heat, from, to)
        then
          count = count + 1
          reached[count], first_steps[to] = to, from == start and to or first_steps[from]
          best = values[to] < values[best] and to or best
        end
      end
    end
    first = last + 1
  end
  local step = first_steps[best]
  for i = 1, count do
    first_steps[reached[i]] = nil
  end
  return step
end

local function choose(heat, index)
  local step = downhill(heat, index)
  if not step then
    return index
  elseif allows(heat, index, step) and way_is_clear(heat, step) then
    return step
  end
  return way_round(heat, index)
end

local function goes_first(a, b)
  return ranks[a] < ranks[b] or (ranks[a] == ranks[b] and a < b)
end

local function line_up(heat, cells)
  clear(occupied)
  clear(crossed)
  clear(first_steps)
  for i = #turns, #cells + 1, -1 do
    turns[i] = nil
  end
  for i = 1, #cells do
    local index = moves.index_of(heat, cells[i])
    if occupied[index] then
      return arguments.problem("cells[" .. i .. "]", "a cell of its own", cells[i])
    end
    occupied[index], places[i], turns[i] = true, index, i
    ranks[i] = fills.has_heat(heat, index) and heat.values[index] or heat.far
  end
end

---Where each walker is after one tick. No two share a cell or pass through each other.
---@param heat twinpath.HeatMap
---@param cells twinpath.Cell[]
---@return twinpath.Cell[]
local function step_crowd(heat, cells)
  arguments.refuse(
    heats.is_heat("heat", heat)
      or arguments.cells("cells", cells, heat)
      or heat.request.size > 1 and arguments.problem(
        "heat",
        "one for a size of 1",
        heat.request.size
      )
      or line_up(heat, cells)
  )
  -- Those nearest a goal go first, and so make room for those behind.
  table.sort(turns, goes_first)
  for turn = 1, #cells do
    local from = places[turns[turn]]
    local to = choose(heat, from)
    occupied[from] = nil
    occupied[to], places[turns[turn]] = to == from and STANDING or true, to
    local block = to ~= from and block_crossed(heat, from, to)
    if block then
      crossed[block] = true
    end
  end
  local moved = {}
  for i = 1, #cells do
    moved[i] = moves.cell_at(heat, places[i])
  end
  return moved
end

return { step_crowd = step_crowd }

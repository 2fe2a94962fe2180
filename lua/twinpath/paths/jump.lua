-- Jump point search (Harabor and Grastien, 2011): on even ground, only the cells where a path may
-- have to turn are offered. Unlike theirs, it serves every rule for corners, it leaves rough cells
-- to A*, and no run is longer than 16 cells, or 511 if it is straight.
--
-- A way is two steps of the index: `across` is 1, -1 or 0, and `down` is a row either way, or 0.
-- A *long* run is a diagonal one, or on a "four" grid a vertical one. Straight runs branch off it.
local cells = require("twinpath.world.cells")
local square = require("twinpath.world.square")
local steps = require("twinpath.world.steps")

local abs, sign, SIDES_NEEDED = math.abs, cells.sign, square.SIDES_NEEDED
local LONGEST_RUN, LONGEST_STRAIGHT = 16, 511
local CUTS_CORNERS = { cut = true, squeeze = true }

-- Beside other terrain or a link, it matters which way round a path goes.
local function is_rough(ground, cell)
  local costs, stride = ground.costs, ground.area.stride
  for row = cell - stride, cell + stride, stride do
    for near = row - 1, row + 1 do
      if costs[near] > 0 and costs[near] ~= costs[cell] then
        return true
      end
    end
  end
  return ground.links and (ground.links.into[cell] or steps.has_link_near(ground, cell))
end

-- Whether a wall at this side ends here, so that a path may turn round it.
local function has_opening(ground, cell, ahead, side)
  local beyond = cell + side + (CUTS_CORNERS[ground.area.moves] and ahead or 0)
  return ground.costs[beyond] > 0 and ground.costs[beyond - ahead] == 0
end

-- The turns that a diagonal run may have to make, where corners can be cut.
local function diagonal_turns(ground, cell, across, down, ways)
  if CUTS_CORNERS[ground.area.moves] then
    ways[#ways + 1] = has_opening(ground, cell, down, -across) and { -across, down } or nil
    ways[#ways + 1] = has_opening(ground, cell, across, -down) and { across, -down } or nil
  end
  return ways
end

-- The ways in which a cheapest path that came this way may go on. The straight ones are first.
local function onward(ground, cell, across, down)
  local moves, stride = ground.area.moves, ground.area.stride
  if moves == "four" and down ~= 0 then
    return { { 1, 0 }, { -1, 0 }, { 0, down } }
  elseif across ~= 0 and down ~= 0 then
    return diagonal_turns(
      ground,
      cell,
      across,
      down,
      { { across, 0 }, { 0, down }, { across, down } }
    )
  end
  local ways, diagonals = { { across, down } }, {}
  local sides = down == 0 and { { 0, stride }, { 0, -stride } } or { { 1, 0 }, { -1, 0 } }
  for _, side in ipairs(sides) do
    if has_opening(ground, cell, across + down, side[1] + side[2]) then
      ways[#ways + 1] = not CUTS_CORNERS[moves] and side or nil
      diagonals[#diagonals + 1] = moves ~= "four" and { across + side[1], down + side[2] } or nil
    end
  end
  ways[#ways + 1], ways[#ways + 2] = diagonals[1], diagonals[2]
  return ways
end

local function can_step(ground, cell, across, down)
  local costs = ground.costs
  local sides = (costs[cell + across] > 0 and 1 or 0) + (costs[cell + down] > 0 and 1 or 0)
  return costs[cell + across + down] > 0
    and (across == 0 or sides >= SIDES_NEEDED[ground.area.moves])
end

-- Offers the first cell ahead that is an arrival, has an opening or is rough, if there is one.
local function straight_run(ground, aim, cell, ahead, spent, found)
  local side = abs(ahead) == 1 and ground.area.stride or 1
  local step = ground.area.step_cost * ground.costs[cell]
  for length = 1, LONGEST_STRAIGHT do
    cell = cell + ahead
    if ground.costs[cell] == 0 then
      return
    elseif
      length == LONGEST_STRAIGHT
      or aim.arrivals[cell]
      or has_opening(ground, cell, ahead, side)
      or has_opening(ground, cell, ahead, -side)
      or is_rough(ground, cell)
    then
      found[#found + 1], found[#found + 2] = cell, spent + length * step
      return
    end
  end
end

-- Whether a straight run from a long one could come to an arrival.
local function is_level(area, aim, cell)
  local x, y = cells.position(area, cell)
  return y >= aim.top and y <= aim.bottom
    or area.moves ~= "four" and x >= aim.left and x <= aim.right
end

local function long_run(ground, aim, cell, across, down, found)
  local step = (across == 0 and 1 or ground.area.diagonal_cost) * ground.costs[cell]
  for length = 1, LONGEST_RUN do
    if not can_step(ground, cell, across, down) then
      return
    end
    cell = cell + across + down
    if
      length == LONGEST_RUN
      or is_level(ground.area, aim, cell)
      or is_rough(ground, cell)
      or diagonal_turns(ground, cell, across, down, {})[1]
    then
      found[#found + 1], found[#found + 2] = cell, length * step
      return
    end
    straight_run(ground, aim, cell, across == 0 and 1 or across, length * step, found)
    straight_run(ground, aim, cell, across == 0 and -1 or down, length * step, found)
  end
end

-- The way of the last step from `parent`. A long run comes first, and then a straight one.
local function arrival(area, cell, parent)
  local x, y = cells.position(area, cell)
  local parent_x, parent_y = cells.position(area, parent)
  local wide, tall = abs(x - parent_x), abs(y - parent_y)
  tall = area.moves == "four" and wide > 0 and 0 or tall
  return wide >= tall and sign(x - parent_x) or 0,
    tall >= wide and sign(y - parent_y) * area.stride or 0
end

-- The cells to offer from `cell`, each with the cost of getting there.
local function jumps(ground, aim, cell, parent)
  local found = {}
  for _, way in ipairs(onward(ground, cell, arrival(ground.area, cell, parent))) do
    if way[2] ~= 0 and (way[1] ~= 0 or ground.area.moves == "four") then
      long_run(ground, aim, cell, way[1], way[2], found)
    else
      straight_run(ground, aim, cell, way[1] + way[2], 0, found)
    end
  end
  return found
end

return {
  LONGEST_RUN = LONGEST_RUN,
  LONGEST_STRAIGHT = LONGEST_STRAIGHT,
  EFFORT = 16, -- one cell's runs, in the units of a job's budget
  is_rough = is_rough,
  jumps = jumps,
}

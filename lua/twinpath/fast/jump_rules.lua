-- What paths/jump.lua does at a cell, by the cell's pattern: a bit for each walkable cell of the
-- 3 x 3 round it, or else ROUGH. From the highest, the bits go down each column in turn.
--
-- A cell's `ways` are the directions of three straight runs, with 0 for none; then those of its
-- long runs; and then 0. `ends` is 1 where a straight run stops. `fates` says what a long run does.
local square = require("twinpath.world.square")

-- No walkable cell has the pattern ROUGH, whose middle bit is clear.
local PATTERNS, ROUGH = 512, 1
-- A fate of 1 is to go on. After the LAST cell, a run meets a wall.
local STOP, LAST = 0, 2

local OPEN = { [0] = 0 } -- by a cell's cost
for cost = 1, 200 do
  OPEN[cost] = 1
end
-- Whether a diagonal step is legal, by one more than the number of its open side cells.
local PASSES = { eight = { 0, 0, 1 }, cut = { 0, 1, 1 }, squeeze = { 1, 1, 1 } }

-- Here a step is dx + 3 * dy, and `open` holds 1 or 0 for the cell that each leads to.
local DIRECTIONS, DX, DY = {}, {}, {}
for direction = 0, 8 do
  DX[direction], DY[direction] = square.DX[direction] or 0, square.DY[direction] or 0
  DIRECTIONS[DX[direction] + 3 * DY[direction]] = direction
end

-- Returns the place for the next.
local function put(ways, place, step, is_wanted)
  ways[place] = DIRECTIONS[step] * is_wanted
  return place + is_wanted
end

local function after_straight(passes, open, ahead, side)
  local ways, cuts = { DIRECTIONS[ahead], 0, 0, 0, 0, 0 }, passes and passes[2] or 0
  local first = open[cuts * ahead + side] * (1 - open[cuts * ahead + side - ahead])
  local second = open[cuts * ahead - side] * (1 - open[cuts * ahead - side - ahead])
  put(ways, put(ways, passes and 2 or 4, side, first * (1 - cuts)), -side, second * (1 - cuts))
  if passes then
    local place =
      put(ways, 4, ahead + side, first * open[ahead + side] * passes[open[ahead] + open[side] + 1])
    put(
      ways,
      place,
      ahead - side,
      second * open[ahead - side] * passes[open[ahead] + open[-side] + 1]
    )
  end
  return ways, math.max(first, second)
end

local function after_vertical(open, down)
  return { 1, 3, 0, DIRECTIONS[down] * open[down], 0 }, LAST - open[down]
end

local function after_diagonal(passes, open, across, down)
  local ways = { DIRECTIONS[across], DIRECTIONS[down], 0, 0, 0, 0, 0 }
  local goes_on = open[across + down] * passes[open[across] + open[down] + 1]
  local first = passes[2] * open[down - across] * (1 - open[-across])
  local second = passes[2] * open[across - down] * (1 - open[-down])
  local place = put(ways, 4, across + down, goes_on)
  place = put(ways, place, down - across, first * passes[open[down] + 1])
  put(ways, place, across - down, second * passes[open[across] + 1])
  return ways, (1 - first) * (1 - second) * (LAST - goes_on)
end

local function learn(rules, passes, opens, direction)
  local across, down, ways, others = DX[direction], 3 * DY[direction], {}, {}
  local is_long = direction > 4 or not passes and across == 0
  for pattern = 0, PATTERNS - 1 do
    if not is_long then
      ways[pattern], others[pattern] =
        after_straight(passes, opens[pattern], across + down, across == 0 and 1 or 3)
    elseif passes then
      ways[pattern], others[pattern] = after_diagonal(passes, opens[pattern], across, down)
    else
      ways[pattern], others[pattern] = after_vertical(opens[pattern], down)
    end
  end
  others[ROUGH] = is_long and STOP or 1
  rules.ways[direction], rules.fates[direction], rules.ends[direction] = ways, others, others
end

local function new(passes)
  local rules, opens = { ways = {}, fates = {}, ends = {} }, {}
  for pattern = 0, PATTERNS - 1 do
    local open, rest = {}, pattern
    for bit = 8, 0, -1 do
      open[math.floor(bit / 3) - 1 + 3 * (bit % 3 - 1)], rest = OPEN[rest % 2], math.floor(rest / 2)
    end
    opens[pattern] = open
  end
  for direction = 1, passes and 8 or 4 do
    learn(rules, passes, opens, direction)
  end
  return rules
end

local BY_MOVES = {}

local function of(moves)
  BY_MOVES[moves] = BY_MOVES[moves] or new(PASSES[moves])
  return BY_MOVES[moves]
end

return {
  OPEN = OPEN,
  PASSES = PASSES,
  PATTERNS = PATTERNS,
  ROUGH = ROUGH,
  LAST = LAST,
  DIRECTIONS = DIRECTIONS,
  DX = DX,
  DY = DY,
  -- The two straight runs that branch off a long one, by its direction.
  FIRST_BRANCH = { 0, 1, 0, 1, 1, 3, 3, 1 },
  SECOND_BRANCH = { 0, 3, 0, 3, 2, 2, 4, 4 },
  of = of,
}

-- Works out the patterns and straight runs along one row or column, for jump_table.lua. A column is
-- a row on its side, and so are its patterns.
local jump = require("twinpath.paths.jump")
local rules = require("twinpath.fast.jump_rules")

local OPEN, LONGEST = rules.OPEN, jump.LONGEST_STRAIGHT
local RUNS = LONGEST + 1

-- By the place of a cell in the line that was last read. Its pattern is one place further on.
local patterns, opens, runs = {}, {}, {}

local function read_patterns(costs, first, along, aside, count)
  local pattern = 0
  for at = 0, count + 1 do
    local index = first + (at - 1) * along
    local open = OPEN[costs[index]]
    pattern = pattern % 64 * 8
      + OPEN[costs[index - aside]] * 4
      + open * 2
      + OPEN[costs[index + aside]]
    patterns[at], opens[at] = pattern, open
  end
end

local function has_link_across(ground, index, aside)
  for near = index - aside, index + ground.size * aside, aside do
    if ground.links.out[near] then
      return true
    end
  end
  return ground.links.into[index]
end

-- Only the cells near a link, or near a change of cost, have to be asked.
local function mark_rough(ground, first, along, aside, count)
  local costs, usual = ground.costs, 1
  for at = 1, count do
    local index = first + (at - 1) * along
    local a, b, c = costs[index - aside], costs[index], costs[index + aside]
    local is_linked = ground.links and has_link_across(ground, index, aside)
    if is_linked or a ~= usual * OPEN[a] or b ~= usual * OPEN[b] or c ~= usual * OPEN[c] then
      usual = b > 0 and b or usual
      for near = math.max(at - (is_linked and ground.size or 1), 1), math.min(at + 1, count) do
        local is_open = opens[near] > 0 and patterns[near + 1] ~= rules.ROUGH
        if is_open and jump.is_rough(ground, first + (near - 1) * along) then
          patterns[near + 1] = rules.ROUGH
        end
      end
    end
  end
end

-- Adds `unit` times each cell's run towards the place `first`. `length` is how far the run from the
-- next cell would go, and `is_live` is 1 if it would stop there, or 0 if it would meet a wall.
local function add_runs(ends, first, last, way, unit, kept)
  local length, is_live = 0, 0
  for at = first, last, way do
    local open, is_end = opens[at], ends[patterns[at + 1]]
    runs[at] = (runs[at] or 0) * kept + length * is_live * unit
    length, is_live =
      open * (length - length * is_end + 1), open * (is_live + is_end - is_live * is_end)
    if length >= LONGEST then
      length, is_live = LONGEST, 1
    end
  end
end

-- Returns the patterns, and each cell's run forwards plus RUNS times its run backwards. Both lists
-- last until the next call.
local function read(ground, is_even, first, along, aside, count)
  local ends = rules.of(ground.area.moves).ends
  read_patterns(ground.costs, first, along, aside, count)
  if not is_even then
    mark_rough(ground, first, along, aside, count)
  end
  add_runs(ends[3], 1, count, 1, RUNS, 0)
  add_runs(ends[1], count, 1, -1, 1, 1)
  return patterns, runs
end

return { RUNS = RUNS, read = read }

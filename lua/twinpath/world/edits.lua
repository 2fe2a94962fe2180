-- A grid's stamp is a hash of how it was made and of every edit since. Jobs and heat maps note it,
-- and so know whether this is still the map that they were made on, even after a save and a load.

local REMEMBERED = 1024
-- Stamps have at most 14 digits, which is all that some serializers keep. The multiplier is above
-- any cell's code, so that a change in one cell cannot make up for a change in the next.
local MODULUS, MULTIPLIER = 17592186044399, 257

local function stirred(stamp, numbers)
  for i = 1, #numbers do
    stamp = (stamp * MULTIPLIER + numbers[i]) % MODULUS
  end
  return stamp
end

-- Gives a grid a stamp of its own, and a ring for its latest edits: each one's cell, and the stamp
-- before it.
local function begin(grid, seed)
  grid.log = { cells = {}, stamps = {}, newest = 0 }
  grid.stamp = stirred(seed, grid.marks)
end

-- An edit that leaves the usual cost as it was is noted as a negative index.
local function record(grid, index, news, keeps_cost)
  local log = grid.log
  log.newest = log.newest % REMEMBERED + 1
  log.cells[log.newest], log.stamps[log.newest] = keeps_cost and -index or index, grid.stamp
  -- Cell and news go in over several rounds, so that no two short runs of edits add up alike.
  local stamp = grid.stamp
  for _ = 1, 5 do
    stamp = (stamp * MULTIPLIER + index * 16384 + news) % MODULUS
  end
  grid.stamp = stamp
end

-- `cost` is nil for a link that was removed.
local function record_link(grid, from, to, cost)
  record(grid, from, 256 + (cost or -1))
  record(grid, to, 256)
end

-- The cells that have changed for this walker since the grid had this stamp; nil if it does not
-- know.
local function since(grid, stamp, walker)
  local log, cells = grid.log, {}
  if stamp == grid.stamp then
    return cells
  end
  for age = 1, #log.cells do
    local at = (log.newest - age) % REMEMBERED + 1
    if log.cells[at] > 0 or walker.costs then
      cells[#cells + 1] = math.abs(log.cells[at])
    end
    if log.stamps[at] == stamp then
      return cells
    end
  end
end

return {
  stirred = stirred,
  begin = begin,
  record = record,
  record_link = record_link,
  since = since,
}

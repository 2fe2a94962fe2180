-- A cache that makes each straight run of jump point search one look-up. Python scans instead.
--
-- grid.jumps[direction][index] is n when the run stops at an opening n cells ahead, and -n when it
-- passes n cells and meets a wall. Each entry follows from the one ahead of it.

local function entry(costs, runs, index, ahead, side)
  local to = index + ahead
  if costs[index] == 0 or costs[to] == 0 then
    return 0
  elseif
    (costs[to + side] > 0 and costs[index + side] == 0)
    or (costs[to - side] > 0 and costs[index - side] == 0)
  then
    return 1
  end
  local rest = runs[to]
  return rest > 0 and rest + 1 or rest - 1
end

local function is_ready(grid)
  return grid.jumps and grid.jumps.behind == 0
end

-- Two passes, forwards and then backwards, of a unit of budget a cell. Returns what is left.
local function build(grid, budget)
  grid.jumps = grid.jumps or { {}, {}, {}, {}, ahead = 0, behind = grid.slots }
  local costs, stride, jumps = grid.costs, grid.stride, grid.jumps
  local right, down, left, up = jumps[1], jumps[2], jumps[3], jumps[4]
  local count = math.min(budget, grid.slots - jumps.ahead)
  for index = jumps.ahead + 1, jumps.ahead + count do
    right[index], down[index] = 0, 0
    left[index] = entry(costs, left, index, -1, stride)
    up[index] = entry(costs, up, index, -stride, 1)
  end
  jumps.ahead, budget = jumps.ahead + count, budget - count
  count = math.min(budget, jumps.behind)
  for index = jumps.behind, jumps.behind - count + 1, -1 do
    right[index] = entry(costs, right, index, 1, stride)
    down[index] = entry(costs, down, index, stride, 1)
  end
  jumps.behind = jumps.behind - count
  return budget - count
end

-- An edit changes the entries beside it and just behind those; the change then runs backwards.
local function update_runs(costs, runs, edited, ahead, side)
  for first = edited - side, edited + side, side do
    local index = first
    while runs[index] do
      local new = entry(costs, runs, index, ahead, side)
      if new == runs[index] and index ~= first then
        break
      end
      runs[index], index = new, index - ahead
    end
  end
end

local function update(grid, edited)
  local costs, jumps, stride = grid.costs, grid.jumps, grid.stride
  if is_ready(grid) then
    update_runs(costs, jumps[1], edited, 1, stride)
    update_runs(costs, jumps[2], edited, stride, 1)
    update_runs(costs, jumps[3], edited, -1, stride)
    update_runs(costs, jumps[4], edited, -stride, 1)
  else
    grid.jumps = nil
  end
end

return { is_ready = is_ready, build = build, update = update }

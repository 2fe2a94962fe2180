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

local function build(grid)
  local costs, stride = grid.costs, grid.stride
  local right, down, left, up = {}, {}, {}, {}
  for index = 1, grid.slots do
    right[index], down[index] = 0, 0
    left[index] = entry(costs, left, index, -1, stride)
    up[index] = entry(costs, up, index, -stride, 1)
  end
  for index = grid.slots, 1, -1 do
    right[index] = entry(costs, right, index, 1, stride)
    down[index] = entry(costs, down, index, stride, 1)
  end
  grid.jumps = { right, down, left, up }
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
  if jumps then
    update_runs(costs, jumps[1], edited, 1, stride)
    update_runs(costs, jumps[2], edited, stride, 1)
    update_runs(costs, jumps[3], edited, -1, stride)
    update_runs(costs, jumps[4], edited, -stride, 1)
  end
end

return { build = build, update = update }

-- How far a search has looked, so that a job can tell whether an edit matters to it.
--
-- A box holds every cell that the search has taken. Its rows count on through the layers.
local jump = require("twinpath.paths.jump")

local function place(area, cell)
  local row = math.floor((cell - 1) / area.stride)
  return cell - 1 - row * area.stride, row
end

local function new_box(area, cell)
  local x, row = place(area, cell)
  return { left = x, right = x, top = row, bottom = row }
end

local function widen(box, x, row)
  if x < box.left then
    box.left = x
  elseif x > box.right then
    box.right = x
  end
  if row < box.top then
    box.top = row
  elseif row > box.bottom then
    box.bottom = row
  end
end

-- The signed distance from `at` to a span that is `margin` longer at each end.
local function gap(at, low, high, margin)
  return math.max(low - margin - at, 0) + math.min(high + margin - at, 0)
end

-- A long run ends near the box, and a straight run goes on from there until it meets a wall.
local function may_have_run_to(area, costs, box, cell)
  local x, row = place(area, cell)
  local across = gap(x, box.left, box.right, jump.LONGEST_RUN)
  local down = gap(row, box.top, box.bottom, jump.LONGEST_RUN)
  if across ~= 0 and down ~= 0 or down ~= 0 and area.moves == "four" then
    return false
  end
  local step = (across + down > 0 and 1 or -1) * (down == 0 and 1 or area.stride)
  for length = 1, math.abs(across + down) do
    if costs[cell + length * step] == 0 then
      return false
    end
  end
  return true
end

return {
  place = place,
  new_box = new_box,
  widen = widen,
  may_have_run_to = may_have_run_to,
}

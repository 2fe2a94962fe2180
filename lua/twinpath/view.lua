-- Field of view by shadow casting. It gives exactly the cells that rays would.
--
-- In one octant, a cell at depth d and offset o stops the lines whose slope lies between
-- (o - 1/2) / d and (o + 1/2) / d. A line and its reverse round halves opposite ways, so a cell is
-- seen when its own slope lies in a lit span or on its edge. Equal fractions divide to equal
-- doubles, so slopes compare exactly.
local arguments = require("twinpath.arguments")
local grids = require("twinpath.grid")
local moves = require("twinpath.moves")

local CLEAR, floor, min, max = grids.CLEAR, math.floor, math.min, math.max
local check_radius = arguments.number(0, 1000)

-- Kept between calls, for speed. `seen` covers the rows in range, and holds the number of the last
-- call that saw each cell. `edges[d]` is the greatest offset in range at depth d.
local seen, call, edges, edges_radius = {}, 0, {}, nil
-- How far the casts have come along and across their octant.
local deepest, widest = 0, 0

local function prepare(slots, radius)
  call = call + 1
  for slot = #seen + 1, slots do
    seen[slot] = 0
  end
  if radius ~= edges_radius then
    edges, edges_radius = {}, radius
    for depth = 0, floor(radius) do
      edges[depth] = floor(math.sqrt(floor(radius * radius) - depth * depth))
    end
  end
end

-- Follows the lit span of slopes from `low` to `high` outwards from `depth`.
local function cast(marks, shift, eye, ahead, aside, depth, low, high)
  while edges[depth] do
    -- A wall just before the span can still shade it, through a crack.
    local first, last =
      max(floor(low * depth - 0.5), 0), min(floor(high * depth + 0.5), edges[depth])
    local index = eye + depth * ahead + first * aside
    deepest, widest = max(deepest, depth), max(widest, last)
    for offset = first, last do
      if marks[index] >= CLEAR then
        local slope = offset / depth
        if slope >= low and slope <= high then
          seen[index - shift] = call
        end
      else
        local from = (offset - 0.5) / depth
        if low < from then
          cast(marks, shift, eye, ahead, aside, depth + 1, low, min(from, high))
        end
        -- With the cell behind and beside it, this wall makes a crack that no line passes.
        local is_crack = (marks[index - ahead + aside] or 0) < CLEAR
        low = max(low, (offset + 0.5) / (is_crack and depth - 1 or depth))
        if low >= high then
          return
        end
      end
      index = index + aside
    end
    depth = depth + 1
  end
end

local function is_near_seen(slot, stride)
  local above, below = slot - stride, slot + stride
  return call
    == max(
      seen[above - 1],
      seen[above],
      seen[above + 1],
      seen[slot - 1],
      seen[slot + 1],
      seen[below - 1],
      seen[below],
      seen[below + 1]
    )
end

local function list_row(grid, shift, y, first, last, cells, count)
  local marks, stride = grid.marks, grid.stride
  local row = y * stride + 1
  for x = first, last do
    local slot = row + x - shift
    if seen[slot] == call or (marks[row + x] < CLEAR and is_near_seen(slot, stride)) then
      count = count + 1
      cells[count] = { x = x, y = y }
    end
  end
  return count
end

---The see-through cells in range that `cell` sees, and the walls that touch them, row by row.
---@param grid twinpath.Grid
---@param cell twinpath.Cell
---@param radius number
---@return twinpath.Cell[]
local function field_of_view(grid, cell, radius)
  arguments.refuse(
    grids.check(grid) or arguments.cell("cell", cell, grid) or check_radius("radius", radius)
  )
  local marks, stride, eye, reach =
    grid.marks, grid.stride, moves.index_of(grid, cell), floor(radius)
  local x, y = moves.position(grid, eye)
  local shift = max(y - reach - 1, 0) * stride
  prepare(min((2 * reach + 3) * stride, grid.slots), radius)
  seen[eye - shift] = marks[eye] >= CLEAR and call or 0
  local left, right, top, bottom = x, x, y, y
  for dx = -1, 1, 2 do
    for dy = -1, 1, 2 do
      deepest, widest = 0, 0
      cast(marks, shift, eye, dx, dy * stride, 1, 0, 1)
      deepest, widest = widest, deepest
      cast(marks, shift, eye, dy * stride, dx, 1, 0, 1)
      local far_x, far_y = x + dx * (widest + 1), y + dy * (deepest + 1)
      left, right, top, bottom =
        min(left, far_x), max(right, far_x), min(top, far_y), max(bottom, far_y)
    end
  end
  local cells, count = {}, 0
  for row = max(top, y - reach, 1), min(bottom, y + reach, grid.height) do
    local edge = edges[math.abs(row - y)]
    local first, last = max(left, x - edge, 1), min(right, x + edge, grid.width)
    count = list_row(grid, shift, row, first, last, cells, count)
  end
  return cells
end

return { field_of_view = field_of_view }

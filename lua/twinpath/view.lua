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

-- Follows the lit span of slopes from `low` to `high` outwards from `depth`.
local function cast(marks, seen, eye, ahead, aside, limit, depth, low, high)
  while depth * depth <= limit do
    local row = eye + depth * ahead
    -- A wall just before the span can still shade it, through a crack.
    for offset = max(floor(low * depth - 0.5), 0), floor(high * depth + 0.5) do
      local index = row + offset * aside
      if (marks[index] or 0) < CLEAR then
        local from, to = (offset - 0.5) / depth, (offset + 0.5) / depth
        -- With the cell behind and beside it, this wall makes a crack that no line passes.
        if (marks[index - ahead + aside] or 0) < CLEAR then
          to = (offset + 0.5) / (depth - 1)
        end
        if low < from then
          cast(marks, seen, eye, ahead, aside, limit, depth + 1, low, min(from, high))
        end
        low = max(low, to)
        if low >= high then
          return
        end
      elseif
        offset / depth >= low
        and offset / depth <= high
        and depth * depth + offset * offset <= limit
      then
        seen[index] = true
      end
    end
    depth = depth + 1
  end
end

local function touches(seen, index, stride)
  local above, below = index - stride, index + stride
  return seen[index - 1]
    or seen[index + 1]
    or seen[above]
    or seen[below]
    or seen[above - 1]
    or seen[above + 1]
    or seen[below - 1]
    or seen[below + 1]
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
  local marks, stride, eye, limit =
    grid.marks, grid.stride, moves.index_of(grid, cell), radius * radius
  local seen = { [eye] = marks[eye] >= CLEAR }
  for across = -1, 1, 2 do
    for down = -stride, stride, 2 * stride do
      cast(marks, seen, eye, across, down, limit, 1, 0, 1)
      cast(marks, seen, eye, down, across, limit, 1, 0, 1)
    end
  end
  local eye_x, eye_y = moves.position(grid, eye)
  local cells, count, reach = {}, 0, floor(radius)
  for y = max(eye_y - reach, 1), min(eye_y + reach, grid.height) do
    local half = floor(math.sqrt(floor(limit) - (y - eye_y) * (y - eye_y)))
    for x = max(eye_x - half, 1), min(eye_x + half, grid.width) do
      local index = y * stride + x + 1
      if seen[index] or (marks[index] < CLEAR and touches(seen, index, stride)) then
        count = count + 1
        cells[count] = { x = x, y = y }
      end
    end
  end
  return cells
end

return { field_of_view = field_of_view }

-- Between a game's world units and cells.
local arguments = require("twinpath.arguments")
local grids = require("twinpath.grid")

local FARTHEST, FINEST = 1000000000, 0.000001

local check_position = arguments.number(-FARTHEST, FARTHEST)
local check_length = arguments.number(0, FARTHEST)
local RECT_OPTIONS = { cell_size = arguments.number(FINEST, FARTHEST), mark = grids.check_mark }

-- The first and last cell along one axis that a stretch overlaps.
local function covered(start, length, cell_size, cells)
  if length == 0 then
    return 1, 0
  end
  local first, last = math.floor(start / cell_size) + 1, math.ceil((start + length) / cell_size)
  return math.max(first, 1), math.min(last, cells)
end

---Put a mark, `#` by default, on every cell that a rectangle in world units overlaps.
---@param grid twinpath.Grid
---@param left number
---@param top number
---@param width number
---@param height number
---@param options? {cell_size?: number, mark?: string}
local function block_rect(grid, left, top, width, height, options)
  arguments.refuse(
    grids.check(grid)
      or check_position("left", left)
      or check_position("top", top)
      or check_length("width", width)
      or check_length("height", height)
      or arguments.options(options, RECT_OPTIONS)
  )
  options = options or arguments.NO_OPTIONS
  local cell_size = options.cell_size or 1
  local first_x, last_x = covered(left, width, cell_size, grid.width)
  local first_y, last_y = covered(top, height, cell_size, grid.height)
  for y = first_y, last_y do
    for x = first_x, last_x do
      grids.write(grid, y * grid.stride + x + 1, options.mark or "#")
    end
  end
end

return { block_rect = block_rect }

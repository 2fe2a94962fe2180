-- Heat maps, paths and line of sight on grids. Cells are {x = 1, y = 1}, from the top left.
local classic = require("twinpath.classic")
local grids = require("twinpath.grid")
local heats = require("twinpath.heat")
local paths = require("twinpath.path")
local sight = require("twinpath.sight")
local world = require("twinpath.world")

return {
  make_grid = grids.make_grid,
  parse_grid = grids.parse_grid,
  grid_from_rows = grids.grid_from_rows,
  grid_text = grids.grid_text,
  get_cell = grids.get_cell,
  set_cell = grids.set_cell,
  block_rect = world.block_rect,
  heat_map = heats.heat_map,
  heat_at = heats.heat_at,
  next_step = heats.next_step,
  find_path = paths.find_path,
  line = sight.line,
  line_of_sight = sight.line_of_sight,
  classic = classic,
}

-- Opening the grids, heat maps and jobs that another release saved.
--
-- Each has a part that lasts, and its `kind` names the layout of that part. All the rest is a
-- cache, which the table's own module makes again when its `release` is not this one. So only a
-- change to these fields needs a new layout, and a migration here:
--
--   all three    kind, width, height, layers, moves
--   a grid       step_cost, diagonal_cost, legend, marks, links.out
--   a heat map   step_cost, diagonal_cost, request, links.out, and the heats of heat/map.lua
--   a job        request, is_path
--
-- A host's timeout can cut a migration short, so each may run twice, and sets `kind` last. They
-- spell out their numbers, since the library's own may change.

-- By the kind that each upgrades.
local MIGRATIONS = {}

-- Layout 1 had a walker's options in the request itself, and no `within`.
local function upgrade_request(request)
  request.walker = request.walker or { size = request.size, wall_cost = request.wall_cost }
  request.size, request.wall_cost, request.within = nil, nil, 0
end

local function has_string_keys(by_index)
  for key in pairs(by_index) do
    if type(key) == "string" then
      return true
    end
  end
  return false
end

MIGRATIONS["twinpath grid 1"] = function(grid)
  -- A code was its mark's byte times 512, plus a note for field_of_view.
  for index, code in ipairs(grid.marks) do
    if code >= 512 then
      local byte = math.floor(code / 512)
      local is_clear = byte >= string.byte(".")
      grid.marks[index] = is_clear and byte + 128 or byte
    end
  end
  grid.layers, grid.diagonal_cost = 1, 99
  grid.dear_cells, grid.jumps, grid.regions = nil, nil, nil
  grid.kind = "twinpath grid 2"
end

MIGRATIONS["twinpath grid 2"] = function(grid)
  grid.terrains, grid.frozen, grid.is_mid_edit = nil, nil, nil
  grid.kind = "twinpath grid 3"
end

MIGRATIONS["twinpath heat map 1"] = function(heat)
  local request = heat.request
  upgrade_request(request)
  if request.is_flee then
    heat.threats = {}
    for _, index in ipairs(request.cells) do
      heat.threats[index] = 0
    end
  end
  heat.layers, heat.diagonal_cost = 1, 99
  heat.is_whole, heat.is_fast, heat.is_dense = true, true, request.max_cost == 1000000000000
  -- The key 0 vouches that a serializer has kept number keys as numbers.
  local is_spoilt = has_string_keys(heat.values)
    or has_string_keys(heat.goals)
    or has_string_keys(heat.costs)
  heat[0] = not is_spoilt
  heat.kind = "twinpath heat map 2"
end

MIGRATIONS["twinpath heat map 2"] = function(heat)
  heat.kind = "twinpath heat map 3"
end

MIGRATIONS["twinpath job 1"] = function(job)
  upgrade_request(job.request)
  job.layers, job.state, job[0] = 1, nil, true
  job.kind = "twinpath job 2"
end

MIGRATIONS["twinpath job 2"] = function(job)
  job.kind = "twinpath job 3"
end

-- Brings a table of an earlier layout to the latest, in place.
local function migrate(saved)
  while MIGRATIONS[saved.kind] do
    MIGRATIONS[saved.kind](saved)
  end
end

return { migrate = migrate }

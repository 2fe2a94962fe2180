-- A heat map's record, and the checks on one.
--
-- `values` holds each cell's heat. A cell with none holds nothing, or `far`, or -far if it is known
-- to be blocked. The map keeps the terrain and the links as they were, so later edits do not change
-- it.
--
-- A saved map has no grid to be made again from, so its heats last from release to release. They
-- are [0], values, far, goals, threats, costs, frozen, is_fast, is_dense, is_whole and is_lent.
local arguments = require("twinpath.arguments")
local cells = require("twinpath.world.cells")
local grounds = require("twinpath.world.ground")
local links = require("twinpath.world.links")
local version = require("twinpath.version")

---A snapshot, in plain data. Read it with `heat_at`.
---@class twinpath.HeatMap
---@field width integer
---@field height integer
---@field layers integer

local copy_of = cells.copy_of

local KIND = "twinpath heat map 3"
-- Above any heat, and the most that 14 digits hold.
local FAR = 99999999999999

local is_heat = arguments.instance(KIND)

-- For a map that another release saved. With no stamp, its next repair makes it anew.
local function renew(heat)
  heat.stamp = nil
  cells.lay_out(heat)
  links.renew(heat)
  heat.release = version
end

local function check_any(name, heat)
  local message = is_heat(name, heat) or arguments.number_keys(name, heat)
  if not message and heat.release ~= version then
    renew(heat)
  end
  return message
end

-- It runs for every NPC in every frame, so the usual case comes first.
local function check(name, heat)
  local is_ours = type(heat) == "table" and heat.kind == KIND and heat.release == version
  if is_ours and heat[0] and heat.is_whole then
    return nil
  end
  local message = check_any(name, heat)
  if not (message or heat.is_whole) then
    return name .. ": expected a whole heat map, got one whose making was cut short"
  end
  return message
end

-- Starts `heat` again, as a map of this grid with no heat yet. The key 0 shows whether a serializer
-- has kept number keys as numbers.
local function begin(heat, grid, request)
  heat.is_whole = false
  heat.values = not heat.is_lent and heat.values or nil
  heat.kind, heat.release, heat[0] = KIND, version, true
  heat.request, heat.stamp, heat.links = request, grid.stamp, links.lend(grid)
  heat.goals, heat.costs, heat.far, heat.is_lent = {}, {}, FAR, nil
  heat.is_fast, heat.is_dense, heat.frozen = nil, nil, nil
  return cells.with_shape(heat, grid)
end

local function has_heat(heat, index)
  local value = heat.values[index]
  return value and value < heat.far and value > -heat.far
end

-- A cell's terrain as it was. fast/fill.lua leaves out what `frozen` holds, and what is simply 1.
local function terrain(heat, index)
  if not heat.is_fast then
    return heat.costs[index] or 0
  end
  local is_walkable = (heat.values[index] or -heat.far) > -heat.far
  return is_walkable and (heat.costs[index] or heat.frozen[index] or 1) or 0
end

local function ground_of(heat)
  local costs = grounds.lazily(function(_, index)
    return terrain(heat, index)
  end)
  return grounds.of(heat, heat.request.walker, costs)
end

-- A map that shares this one's arrays, until `own` is called on it.
local function lend(heat)
  local lent = copy_of(heat)
  lent.is_lent = true
  return lent
end

local function own(heat)
  if heat.is_lent then
    heat.values, heat.costs = copy_of(heat.values), copy_of(heat.costs)
    heat.is_lent = nil
  end
end

return {
  FAR = FAR,
  check_any = check_any,
  check = check,
  begin = begin,
  has_heat = has_heat,
  terrain = terrain,
  ground_of = ground_of,
  lend = lend,
  own = own,
}

-- Copy twinpath.lua beside this file. In the game, /route X Z marks a way to that spot.
local tp = dofile(minetest.get_modpath("twinpath_demo") .. "/twinpath.lua")

local MARGIN, FARTHEST = 16, 128

-- An unknown node, or one that is not loaded, counts as solid.
local function is_solid(position)
  local name = minetest.get_node(position).name
  local definition = minetest.registered_nodes[name]
  return name == "ignore" or not definition or definition.walkable
end

-- The grid's x and y are the world's x and z. Nodes are centred on whole numbers.
local function layer_around(from, to)
  local left, top = math.min(from.x, to.x) - MARGIN, math.min(from.z, to.z) - MARGIN
  local width, height =
    math.abs(from.x - to.x) + 2 * MARGIN + 1, math.abs(from.z - to.z) + 2 * MARGIN + 1
  local rows = {}
  for y = 1, height do
    rows[y] = {}
    for x = 1, width do
      rows[y][x] = is_solid({ x = left + x - 1, y = from.y, z = top + y - 1 })
    end
  end
  return tp.grid_from_rows(rows, { walls = { true }, moves = "eight" }),
    { origin = { x = left - 0.5, y = top - 0.5 } }
end

twinpath_demo = {}

---The nodes of a cheapest walk within the layer of `from`, and the search's status.
---@param from {x: integer, y: integer, z: integer}
---@param to {x: integer, z: integer}
---@return {x: number, y: number, z: number}[]
---@return string
function twinpath_demo.route(from, to)
  local grid, frame = layer_around(from, to)
  local path =
    tp.find_path(grid, tp.world_to_cell(from.x, from.z, frame), tp.world_to_cell(to.x, to.z, frame))
  local positions = {}
  for i, cell in ipairs(path.cells) do
    local x, z = tp.cell_to_world(cell, frame)
    positions[i] = { x = x, y = from.y, z = z }
  end
  return positions, path.status
end

minetest.register_chatcommand("route", {
  params = "<x> <z>",
  description = "Mark a way to a spot on your own layer of nodes",
  func = function(name, typed)
    local player, x, z = minetest.get_player_by_name(name), typed:match("^(%-?%d+)[ ,]+(%-?%d+)$")
    if not (player and x) then
      return false, "Type /route X Z"
    end
    -- A player's position is at their feet, on the very edge of a node.
    local from = vector.round(vector.offset(player:get_pos(), 0, 0.1, 0))
    local to = { x = tonumber(x), z = tonumber(z) }
    if math.max(math.abs(to.x - from.x), math.abs(to.z - from.z)) > FARTHEST then
      return false, "That is over " .. FARTHEST .. " nodes away."
    end
    local positions, status = twinpath_demo.route(from, to)
    for _, position in ipairs(positions) do
      minetest.add_particle({
        pos = position,
        size = 3,
        expirationtime = 20,
        texture = "blank.png^[noalpha^[colorize:#d55e00:255",
        playername = name,
      })
    end
    return status == "found", status .. ", " .. #positions .. " nodes"
  end,
})

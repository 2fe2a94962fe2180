-- A stand-in for STI: what it makes of Tiled's Lua export, without the pictures.
local FLIPS = 2 ^ 29

local function add_tiles(map, tileset)
  local described = {}
  for _, tile in ipairs(tileset.tiles) do
    described[tile.id] = tile
  end
  for id = 0, tileset.tilecount - 1 do
    local gid, tile = tileset.firstgid + id, described[id] or {}
    map.tiles[gid] =
      { gid = gid, properties = tile.properties or {}, objectGroup = tile.objectGroup }
  end
end

-- A flipped tile is a copy under its own gid, which has lost its collision shapes.
local function tile_for(map, gid)
  if gid > 0 and not map.tiles[gid] then
    map.tiles[gid] = { gid = gid, properties = map.tiles[gid % FLIPS].properties }
  end
  return map.tiles[gid]
end

-- Rows have holes where there is no tile.
local function rows_of(map, layer)
  local rows = {}
  for y = 1, layer.height do
    rows[y] = {}
    for x = 1, layer.width do
      rows[y][x] = tile_for(map, layer.data[(y - 1) * layer.width + x])
    end
  end
  return rows
end

-- Groups are dissolved, and each layer is listed by number and by name.
local function add_layers(map, group)
  for _, layer in ipairs(group.layers) do
    layer.offsetx, layer.offsety = layer.offsetx + group.offsetx, layer.offsety + group.offsety
    for name, value in pairs(group.properties) do
      if layer.properties[name] == nil then
        layer.properties[name] = value
      end
    end
    if layer.type == "group" then
      add_layers(map, layer)
    else
      layer.data = layer.data and rows_of(map, layer)
      map.layers[#map.layers + 1], map.layers[layer.name] = layer, layer
    end
  end
end

return function(map)
  local top = { layers = map.layers, properties = {}, offsetx = 0, offsety = 0 }
  map.tiles, map.layers = {}, {}
  for _, tileset in ipairs(map.tilesets) do
    add_tiles(map, tileset)
  end
  add_layers(map, top)
  return map
end

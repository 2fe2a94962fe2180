-- A game that keeps every kind of table in its save file. Any release of the library can run it.
local tp = ...

local ROWS = [[
....#.................
.##.#..~~...####..*...
.#.....~~......#......
.#..####.......#..##..
......*...............]]
local MUDDY = ROWS:gsub("~~%.", "~93"):gsub("%.%*", "2*")

local function at(x, y, z)
  return { x = x, y = y, z = z or 1 }
end

local START, GOAL, SEALED = at(1, 1), at(22, 5), at(2, 2)

local HEAT_OPTIONS = {
  usual = {},
  near = { max_cost = 400 },
  outward = { outward = true },
  wide = { size = 2, wall_cost = 3 },
  ranked = { start_values = { 0, -140 } },
}

local function make_world(grid)
  local world = { grid = grid, heats = {}, jobs = {} }
  -- These fill the grid's caches.
  tp.find_path(grid, START, GOAL)
  tp.find_path(grid, START, SEALED, { closest = true })
  tp.field_of_view(grid, at(10, 3), 8)
  for name, options in pairs(HEAT_OPTIONS) do
    world.heats[name] = tp.heat_map(grid, { GOAL, at(12, 1) }, options)
  end
  world.heats.flee = tp.flee_map(grid, { at(12, 3) })
  world.heats.mix = tp.mix_heat_maps
    and tp.mix_heat_maps({ world.heats.usual, world.heats.flee }, { 2, 1 })
  tp.set_cell(grid, at(4, 3), "#")
  tp.repair_heat_map(grid, world.heats.outward)
  world.jobs.waiting = tp.begin_path(grid, START, SEALED, { closest = true })
  world.jobs.paused = tp.begin_path(grid, START, GOAL, { wall_cost = 2 })
  world.jobs.filling = tp.begin_heat_map(grid, { GOAL }, { size = 2 })
  world.jobs.finished = tp.begin_heat_map(grid, { START })
  tp.advance(grid, world.jobs.paused, 20)
  tp.advance(grid, world.jobs.filling, 900)
  world.heats.from_a_job = tp.advance(grid, world.jobs.finished, 1e6)
  return world
end

local function make_tower()
  local legend = { f = { cost = 12, opaque = true }, D = { cost = false } }
  local text = "twinpath world 2\nlayer 1\n" .. MUDDY .. "\nlayer 2\n" .. ROWS:gsub("~", "f")
  local grid = tp.parse_grid(text, { moves = "cut", legend = legend, diagonal_cost = 105 })
  tp.set_cell(grid, at(11, 1), "D")
  tp.set_link(grid, at(3, 3), at(3, 3, 2), { tag = "rope ladder" })
  tp.set_link(grid, at(20, 1, 2), at(20, 1), { cost = 3 })
  tp.set_link(grid, at(21, 5), at(22, 5), { cost = false })
  return grid
end

local function make()
  local worlds = {
    even = make_world(tp.parse_grid(ROWS)),
    muddy = make_world(tp.parse_grid(MUDDY, { moves = "eight" })),
  }
  worlds.tower = tp.set_link and make_world(make_tower())
  return worlds
end

local function each_cell(area, visit)
  local words = {}
  for z = 1, area.layers or 1 do
    for y = 1, area.height do
      for x = 1, area.width do
        words[#words + 1] = visit(at(x, y, z))
      end
    end
  end
  return table.concat(words, " ")
end

local function step_word(from, to)
  return to and string.format("%+d%+d", to.x - from.x, to.y - from.y) or ""
end

-- Each cell's heat, and its steps down and up.
local function read_heat(heat)
  return each_cell(heat, function(cell)
    local value = tp.heat_at(heat, cell)
    local down, up = tp.next_step(heat, cell), tp.next_step(heat, cell, { away = true })
    return (value and string.format("%d", value) or "x")
      .. step_word(cell, down)
      .. "/"
      .. step_word(cell, up)
  end)
end

-- What a world holds. Every release must read the same.
local function read(world)
  local grid, found = world.grid, {}
  found.moves = grid.moves
  found.cost = tp.find_path(grid, START, GOAL).cost
  found.marks = each_cell(grid, function(cell)
    return tp.get_cell(grid, cell) .. (tp.line_of_sight(grid, at(10, 3), cell) and "o" or "")
  end)
  for name, heat in pairs(world.heats) do
    found[name] = read_heat(heat)
  end
  return found
end

-- Lua that makes `root` again, with what it shares still shared, as Factorio's `storage` keeps it.
local function serialize(root)
  local lines, names = { "local t = {}" }, {}
  local function literal(value)
    if type(value) == "string" then
      return string.format("%q", value)
    elseif type(value) == "number" then
      return string.format("%.14g", value)
    elseif type(value) ~= "table" then
      return tostring(value)
    elseif not names[value] then
      local items, fields = {}, {}
      for i, item in ipairs(value) do
        items[i] = literal(item)
      end
      for key, item in pairs(value) do
        if not items[key] then
          fields[#fields + 1] = "[" .. literal(key) .. "]=" .. literal(item)
        end
      end
      items[#items + 1] = fields[1] and table.concat(fields, ",")
      names[value] = "t[" .. #lines .. "]"
      lines[#lines + 1] = names[value] .. "={" .. table.concat(items, ",") .. "}"
    end
    return names[value]
  end
  local name = literal(root)
  return table.concat(lines, "\n") .. "\nreturn " .. name .. "\n"
end

-- A save file: the worlds, and what this release reads in each.
local function save()
  local readings = {}
  for name, world in pairs(make()) do
    readings[name] = read(world)
  end
  return serialize({ worlds = make(), readings = readings })
end

return { at = at, make = make, read = read, read_heat = read_heat, save = save }

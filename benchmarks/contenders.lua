-- Each contender prepares a map from its text, and returns the function to time. Cells are from 1.
local tp, peers = ...

local contenders = {}

local function matrix(text)
  local rows = {}
  for line in text:gmatch("[^\n]+") do
    local row = {}
    for x = 1, #line do
      row[x] = line:sub(x, x)
    end
    rows[#rows + 1] = row
  end
  return rows
end

local function load_peer(folder, name)
  package.path = peers .. "/" .. folder .. "/?.lua;" .. package.path
  return require(name)
end

local function length(cells, x, y)
  local sum = 0
  for i = 2, #cells do
    sum = sum + math.sqrt((cells[i][x] - cells[i - 1][x]) ^ 2 + (cells[i][y] - cells[i - 1][y]) ^ 2)
  end
  return sum
end

-- A path finder's second function measures its last answer, outside the timing.
function contenders.path(text, moves)
  local grid = tp.parse_grid(text, { moves = moves })
  local path
  return function(ax, ay, bx, by)
    path = tp.find_path(grid, { x = ax, y = ay }, { x = bx, y = by })
  end, function()
    return length(path.cells, "x", "y")
  end
end

function contenders.jumper(text, method)
  local grid = load_peer("Jumper", "jumper.grid")(matrix(text:gsub("~", "#")))
  local finder = require("jumper.pathfinder")(grid, method, ".")
  finder:setHeuristic("CARDINTCARD")
  local path
  return function(ax, ay, bx, by)
    path = finder:getPath(ax, ay, bx, by)
  end, function()
    return path and length(path._nodes, "_x", "_y") or math.huge
  end
end

function contenders.heat(text, moves, reuses)
  local grid, options = tp.parse_grid(text, { moves = moves }), {}
  return function(x, y)
    local heat = tp.heat_map(grid, { { x = x, y = y } }, options)
    options.reuse = reuses and heat or nil
  end
end

function contenders.rot_heat(text)
  local rot, rows = load_peer("rotLove/src", "rot"), matrix(text)
  local function passable(x, y)
    return rows[y] and rows[y][x] == "."
  end
  return function(x, y)
    rot.Path.DijkstraMap(x, y, passable, { topology = 4 }):_rebuild()
  end
end

function contenders.view(text)
  local grid = tp.parse_grid(text)
  return function(x, y)
    return #tp.field_of_view(grid, { x = x, y = y }, 20)
  end
end

function contenders.rot_view(text, method)
  local rows = matrix(text)
  local view = load_peer("rotLove/src", "rot").FOV[method](function(_, x, y)
    local mark = rows[y] and rows[y][x]
    return mark and mark ~= "#"
  end)
  local cells, count
  local function collect(x, y)
    count = count + 1
    cells[count] = { x = x, y = y }
  end
  return function(x, y)
    cells, count = {}, 0
    view:compute(x, y, 20, collect)
    return #cells
  end
end

function contenders.repair(text, moves, x, y)
  local grid = tp.parse_grid(text, { moves = moves })
  local heat = tp.heat_map(grid, { { x = x, y = y } })
  return function(edit_x, edit_y)
    local cell = { x = edit_x, y = edit_y }
    tp.set_cell(grid, cell, tp.get_cell(grid, cell) == "." and "#" or ".")
    tp.repair_heat_map(grid, heat)
  end
end

-- One frame: a new heat map to where the player now is, and a tick of the whole crowd.
function contenders.chase(text, moves, spots)
  local grid, crowd, options = tp.parse_grid(text, { moves = moves }), {}, {}
  for x, y in spots:gmatch("(%d+),(%d+)") do
    crowd[#crowd + 1] = { x = tonumber(x), y = tonumber(y) }
  end
  return function(x, y)
    options.reuse = tp.heat_map(grid, { { x = x, y = y } }, options)
    crowd = tp.step_crowd(options.reuse, crowd)
  end
end

return contenders

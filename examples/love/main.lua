-- A tower defence: run `love examples/love`. In your own game, put twinpath.lua beside main.lua.
package.path = package.path .. ";" .. love.filesystem.getSource() .. "/../../lua/dist/?.lua"
local Game = require("game")
local tp = require("twinpath")

local CELL, BAR = 24, 48
local FRAME = { origin = { x = 0, y = BAR }, cell_size = CELL }
local GROUND = {
  ["."] = { 0.93, 0.93, 0.9 },
  ["#"] = { 0.2, 0.2, 0.22 },
  ["~"] = { 0.34, 0.71, 0.91 },
  ["3"] = { 0.76, 0.66, 0.5 },
}
local BLUE, ORANGE, YELLOW = { 0, 0.45, 0.7 }, { 0.84, 0.37, 0 }, { 0.94, 0.89, 0.26, 0.45 }
local HELP = "Click to build a tower for " .. Game.TOWER_PRICE .. " gold. R starts again."

local graphics = love.graphics
local game, message = Game.new(), HELP

local function cell_under(x, y)
  local cell = tp.world_to_cell(x, y, FRAME)
  local is_inside = cell.x >= 1
    and cell.y >= 1
    and cell.x <= game.grid.width
    and cell.y <= game.grid.height
  return is_inside and cell or nil
end

local function centre(thing)
  return (thing.x - 0.5) * CELL, BAR + (thing.y - 0.5) * CELL
end

-- Creeps share cells, so each is drawn a little off its true place.
local function creep_centre(creep)
  local x, y = centre(creep)
  return x + creep.number * 7 % 15 - 7, y + creep.number * 11 % 17 - 8
end

local function square(cell, colour, margin)
  local x, y = centre(cell)
  graphics.setColor(colour)
  graphics.rectangle(
    "fill",
    x - CELL / 2 + margin,
    y - CELL / 2 + margin,
    CELL - 2 * margin,
    CELL - 2 * margin
  )
end

local function draw_ground()
  for y = 1, game.grid.height do
    for x = 1, game.grid.width do
      local cell = { x = x, y = y }
      square(cell, GROUND[tp.get_cell(game.grid, cell)], 0.5)
    end
  end
  local pointed = cell_under(love.mouse.getPosition())
  for _, cell in ipairs(pointed and tp.field_of_view(game.grid, pointed, Game.RANGE) or {}) do
    square(cell, YELLOW, 0.5)
  end
  for _, cell in ipairs(tp.follow(game.heat, game.gate)) do
    square(cell, { 0.6, 0.6, 0.6 }, 10)
  end
  square(game.gate, ORANGE, 2)
  square(game.home, { 0, 0.62, 0.45 }, 2)
end

function love.draw()
  graphics.clear(0.8, 0.8, 0.78)
  draw_ground()
  for _, tower in ipairs(game.towers) do
    square(tower, BLUE, 3)
  end
  graphics.setColor(ORANGE)
  for _, creep in ipairs(game.creeps) do
    local x, y = creep_centre(creep)
    graphics.circle("fill", x, y, 3.5)
  end
  graphics.setColor(BLUE)
  for _, shot in ipairs(game.shots) do
    local x, y = centre(shot.from)
    graphics.line(x, y, creep_centre(shot.to))
  end
  graphics.setColor(0.1, 0.1, 0.1)
  graphics.print(
    ("Wave %d    Creeps %d    Lives %d    Gold %d"):format(
      game.wave,
      #game.creeps,
      game.lives,
      game.gold
    ),
    12,
    14
  )
  graphics.printf(
    game.lives > 0 and message or "They got through. R starts again.",
    0,
    14,
    948,
    "right"
  )
end

function love.load()
  graphics.setNewFont(16)
end

function love.update(dt)
  game:update(math.min(dt, 0.05))
end

function love.mousepressed(x, y)
  local cell = cell_under(x, y)
  message = cell and game:build(cell) or HELP
end

function love.keypressed(key)
  if key == "r" then
    game, message = Game.new(), HELP
  end
end

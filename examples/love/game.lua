-- The rules of the tower defence. Positions are in cells; nothing here draws.
local tp = require("twinpath")

local MAP = [[
  ........................................
  ........................................
  ..........#..................#..........
  ..........#..................#..........
  ..........#......~~~~~~......#..........
  ..........#......~~~~~~......#..........
  ..........#......~~~~~~......#..........
  ..........#..................#..........
  ..........#..................#..........
  ..........#..........#.......#..........
  ..........#..........#.......#####......
  .......####..........#..................
  .......#.............#..................
  .......####..........#..................
  ..........#..........#.......#####......
  ..........#..........#.......#..........
  ..........#..................#..........
  ..........#....33333333......#..........
  ..........#....33333333......#..........
  ...............33333333......#..........
  ...............33333333......#..........
  .............................#..........
  ........................................
  ........................................
]]
local CREEPS, SPAWN_SECONDS, SPEED = 200, 0.06, 2.5
local TOWER_PRICE, RANGE, RELOAD_SECONDS = 10, 5, 0.25

local Game = { RANGE = RANGE, TOWER_PRICE = TOWER_PRICE }
Game.__index = Game

function Game.new()
  local game = setmetatable({ towers = {}, creeps = {}, shots = {} }, Game)
  game.grid = tp.parse_grid(MAP, { moves = "eight" })
  game.gate, game.home = { x = 1, y = 12 }, { x = 40, y = 13 }
  game.heat = tp.heat_map(game.grid, { game.home }) -- one map serves every creep
  game.gold, game.lives, game.wave, game.waiting, game.countdown = 120, 50, 1, CREEPS, 4
  return game
end

function Game:is_route_open()
  for _, creep in ipairs(self.creeps) do
    if not tp.heat_at(self.heat, creep.to) then
      return false
    end
  end
  return tp.heat_at(self.heat, self.gate) ~= nil
end

function Game:set(cell, mark)
  tp.set_cell(self.grid, cell, mark)
  tp.repair_heat_map(self.grid, self.heat)
end

-- Returns nil when the tower is built, and otherwise why not.
function Game:build(cell)
  local ground = tp.get_cell(self.grid, cell)
  if ground == "#" or ground == "~" then
    return "Towers need open ground."
  elseif self.gold < TOWER_PRICE then
    return "Not enough gold."
  end
  for _, creep in ipairs(self.creeps) do
    if math.abs(creep.x - cell.x) < 1 and math.abs(creep.y - cell.y) < 1 then
      return "A creep is in the way."
    end
  end
  self:set(cell, "#")
  if not self:is_route_open() then
    self:set(cell, ground)
    return "That would close the route."
  end
  self.gold = self.gold - TOWER_PRICE
  table.insert(self.towers, { x = cell.x, y = cell.y, reload = 0 })
end

function Game:spawn(dt)
  if self.waiting == 0 and #self.creeps == 0 then
    self.wave, self.waiting, self.countdown = self.wave + 1, CREEPS, 4
  end
  self.countdown = self.countdown - dt
  while self.waiting > 0 and self.countdown <= 0 do
    local gate, number = self.gate, self.waiting
    table.insert(
      self.creeps,
      { x = gate.x, y = gate.y, to = gate, health = 1 + self.wave, number = number }
    )
    self.waiting, self.countdown = number - 1, self.countdown + SPAWN_SECONDS
  end
end

-- Returns whether the creep has reached home.
function Game:walk(creep, dt)
  local slowness = tonumber(tp.get_cell(self.grid, creep.to)) or 1
  local dx, dy, stride = creep.to.x - creep.x, creep.to.y - creep.y, SPEED * dt / slowness
  local gap = math.sqrt(dx * dx + dy * dy)
  if gap > stride then
    creep.x, creep.y = creep.x + dx / gap * stride, creep.y + dy / gap * stride
    return false
  end
  creep.x, creep.y = creep.to.x, creep.to.y
  local step = tp.next_step(self.heat, creep.to)
  creep.to = step or creep.to
  return step == nil
end

function Game:fire(tower)
  for _, creep in ipairs(self.creeps) do
    local is_near = (creep.x - tower.x) ^ 2 + (creep.y - tower.y) ^ 2 <= RANGE ^ 2
    if is_near and creep.health > 0 and tp.line_of_sight(self.grid, tower, creep.to) then
      creep.health, tower.reload = creep.health - 1, RELOAD_SECONDS
      table.insert(self.shots, { from = tower, to = creep, fade = 0.1 })
      return
    end
  end
end

function Game:update(dt)
  if self.lives <= 0 then
    return
  end
  self:spawn(dt)
  for i = #self.shots, 1, -1 do
    self.shots[i].fade = self.shots[i].fade - dt
    if self.shots[i].fade <= 0 then
      table.remove(self.shots, i)
    end
  end
  for _, tower in ipairs(self.towers) do
    tower.reload = tower.reload - dt
    if tower.reload <= 0 then
      self:fire(tower)
    end
  end
  for i = #self.creeps, 1, -1 do
    local creep = self.creeps[i]
    if creep.health <= 0 then
      self.gold = self.gold + 0.5
      table.remove(self.creeps, i)
    elseif self:walk(creep, dt) then
      self.lives = self.lives - 1
      table.remove(self.creeps, i)
    end
  end
end

return Game

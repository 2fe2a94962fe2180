-- An NPC for Crayta that chases a player it has seen. Put it on the NPC, and the script from
-- `twinpath bundle --platform crayta` on any entity, named "twinpath".
local Chaser = {}

Chaser.Properties = {
  { name = "cells", type = "number", default = 41, tooltip = "Cells a side, centred on the NPC" },
  { name = "cellSize", type = "number", default = 100, tooltip = "Centimetres to a cell" },
  { name = "raysPerTick", type = "number", default = 100, tooltip = "While mapping the ground" },
  { name = "budget", type = "number", default = 300, tooltip = "Cells searched each tick" },
  {
    name = "memory",
    type = "number",
    default = 10,
    tooltip = "Seconds it hunts once sight is lost",
  },
}

-- A ray falls through this band about the NPC's own height, and so misses the floor.
local ABOVE, BELOW = 300, 25

function Chaser:Init()
  local cells, size = self.properties.cells, self.properties.cellSize
  local home = self:GetEntity():GetPosition()
  self.tp = GetWorld():FindScript("twinpath"):Library()
  self.grid = self.tp.make_grid(cells, cells, { moves = "eight" })
  self.frame =
    { origin = { x = home.x - cells * size / 2, y = home.y - cells * size / 2 }, cell_size = size }
  self.height, self.rays, self.hunting, self.waypoints = home.z, 0, 0, {}
end

function Chaser:CellOf(entity)
  local position = entity:GetPosition()
  local cell = self.tp.world_to_cell(position.x, position.y, self.frame)
  local is_inside = math.min(cell.x, cell.y) >= 1 and math.max(cell.x, cell.y) <= self.grid.width
  return is_inside and cell or nil
end

function Chaser:Players()
  local players = {}
  for _, user in ipairs(GetWorld():GetUsers()) do
    players[#players + 1] = user:GetPlayer()
  end
  return players
end

-- Scripts cannot read voxels. Only a hit changes the grid, so it does not matter whether the host
-- answers now or later, or says nothing of a miss.
function Chaser:CastNextRay()
  local width = self.grid.width
  local cell = { x = self.rays % width + 1, y = math.floor(self.rays / width) + 1 }
  local x, y = self.tp.cell_to_world(cell, self.frame)
  local from, to = Vector.New(x, y, self.height + ABOVE), Vector.New(x, y, self.height - BELOW)
  self.rays = self.rays + 1
  GetWorld():Raycast(from, to, self:GetEntity(), function(entity)
    for _, player in ipairs(self:Players()) do
      entity = entity ~= player and entity or nil
    end
    if entity then
      self.tp.set_cell(self.grid, cell, "#")
    end
  end)
end

function Chaser:Watch(here, dt)
  self.hunting = self.hunting - dt
  for _, player in ipairs(self:Players()) do
    local cell = self:CellOf(player)
    if cell and self.tp.line_of_sight(self.grid, here, cell) then
      self.quarry, self.hunting = player, self.properties.memory
      return
    end
  end
end

-- The quarry's cell, while it is remembered and still in the game.
function Chaser:QuarryCell()
  for _, player in ipairs(self:Players()) do
    if player == self.quarry and self.hunting > 0 then
      return self:CellOf(player)
    end
  end
end

function Chaser:Search(here, goal)
  self.job = self.job or self.tp.begin_path(self.grid, here, goal)
  local path = self.tp.advance(self.grid, self.job, self.properties.budget)
  if path then
    self.job, self.goal = nil, path.cells[#path.cells]
    self.waypoints = self.tp.smooth_path(self.grid, path.cells)
    table.remove(self.waypoints, 1)
  end
end

function Chaser:WalkToNextWaypoint()
  local x, y = self.tp.cell_to_world(table.remove(self.waypoints, 1), self.frame)
  self.is_walking = true
  self:GetEntity():MoveToPosition(Vector.New(x, y, self.height), function(arrived)
    self.is_walking = false
    self.waypoints = arrived and self.waypoints or {}
  end)
end

function Chaser:OnTick(dt)
  local unmapped = self.grid.width * self.grid.height - self.rays
  for _ = 1, math.min(unmapped, self.properties.raysPerTick) do
    self:CastNextRay()
  end
  local here = self:CellOf(self:GetEntity())
  if unmapped > 0 or not here then
    return
  end
  self:Watch(here, dt)
  local goal = self:QuarryCell()
  if self.is_walking or not goal then
    self.job = nil
  elseif
    #self.waypoints > 0
    and not self.job
    and self.goal.x == goal.x
    and self.goal.y == goal.y
  then
    self:WalkToNextWaypoint()
  else
    self:Search(here, goal)
    if not self.job and #self.waypoints > 0 then
      self:WalkToNextWaypoint()
    end
  end
end

return Chaser

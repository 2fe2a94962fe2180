-- A simulation of the few Crayta calls that examples/crayta uses, on a map of 100 cm squares.
-- It is a prelude: its globals are all that the scripts get. Rays answer "now" or "later".
local TICK, SPEED, SQUARE = 1 / 30, 400, 100

local rows, answers, late_answers, library, player, npc, npc_script, rays_this_tick

Vector = {}

function Vector.New(x, y, z)
  return { x = x, y = y, z = z }
end

local function square_at(position)
  return math.floor(position.x / SQUARE) + 1, math.floor(position.y / SQUARE) + 1
end

local function is_wall(position)
  local x, y = square_at(position)
  return not rows[y] or x < 1 or x > #rows[y] or rows[y]:sub(x, x) == "#"
end

local function new_entity(x, y)
  local entity = { position = Vector.New((x - 0.5) * SQUARE, (y - 0.5) * SQUARE, 90) }
  function entity.GetPosition()
    return entity.position
  end
  function entity.MoveToPosition(_, target, callback)
    entity.target, entity.callback = target, callback
  end
  return entity
end

local world = {}

function GetWorld()
  return world
end

function world.FindScript(_, name)
  return name == "twinpath" and library or nil
end

function world.GetUsers()
  return { {
    GetPlayer = function()
      return player
    end,
  } }
end

function world.Raycast(_, from, to, _, callback)
  local x, y = square_at(from)
  local player_x, player_y = square_at(player.position)
  local hit = (to.z <= 0 or is_wall(from)) and world
    or x == player_x and y == player_y and player
    or nil
  rays_this_tick = rays_this_tick + 1
  if answers == "now" then
    callback(hit, hit and {})
  elseif hit then
    late_answers[#late_answers + 1] = function()
      callback(hit, {})
    end
  end
end

-- An NPC walks straight, and a wall stops it.
local function walk()
  local from, to = npc.position, npc.target
  local gap = math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
  local share = math.min(SPEED * TICK / gap, 1)
  local position =
    Vector.New(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.z)
  local is_stopped = is_wall(position)
  npc.position, npc.bumps = is_stopped and from or position, npc.bumps + (is_stopped and 1 or 0)
  if is_stopped or share == 1 then
    npc.target = nil
    npc.callback(not is_stopped)
  end
end

local function attach(script, entity)
  local instance = setmetatable({ properties = {} }, { __index = script })
  for _, property in ipairs(script.Properties) do
    assert(property.name and property.type and property.tooltip)
    instance.properties[property.name] = property.default
  end
  function instance.GetEntity()
    return entity
  end
  return instance
end

Host = {}

function Host.start(library_script, chaser_script, map, npc_x, npc_y, ray_answers)
  rows, answers, late_answers, library = map, ray_answers, {}, attach(library_script)
  npc = new_entity(npc_x, npc_y)
  npc.bumps, npc_script = 0, attach(chaser_script, npc)
  npc_script.properties.budget = 5 -- so that a search on this small map takes several ticks
  npc_script:Init()
end

-- Stands the player on a square for some seconds, and says what the NPC did.
function Host.play(player_x, player_y, seconds)
  player = player or new_entity(player_x, player_y)
  player.position = new_entity(player_x, player_y).position
  local most_rays, searching_ticks = 0, 0
  for _ = 1, seconds / TICK do
    for _, answer in ipairs(late_answers) do
      answer()
    end
    late_answers, rays_this_tick = {}, 0
    npc_script:OnTick(TICK)
    most_rays = math.max(most_rays, rays_this_tick)
    searching_ticks = searching_ticks + (npc_script.job and 1 or 0)
    if npc.target then
      walk()
    end
  end
  return {
    square = { square_at(npc.position) },
    bumps = npc.bumps,
    most_rays = most_rays,
    searching_ticks = searching_ticks,
  }
end

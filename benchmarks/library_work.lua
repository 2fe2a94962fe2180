-- The work of library_speed.py, as a game would do it with the three ported packages.

local work = {}

function work.glicko2(glicko2, rounds)
  local total = 0
  for round = 1, rounds do
    local player = glicko2.Player.new(1500 + round % 100, 200)
    player:update_player({ 1400, 1550, 1700 }, { 30, 100, 300 }, { 1, 0, round % 2 })
    total = total + player:getRating()
  end
  return total
end

function work.pytweening(pytweening, steps)
  local total = 0
  for step = 0, steps do
    local n = step / steps
    total = total + pytweening.easeInOutQuad(n) + pytweening.easeOutBounce(n)
    total = total + pytweening.easeOutElastic(n) + pytweening.easeInOutBack(n)
    if step % 100 == 0 then
      total = total + #pytweening.getLine(0, 0, 100, step % 70)
    end
  end
  return total
end

function work.pathfinding(pathfinding, size)
  local matrix = {}
  for y = 0, size - 1 do
    matrix[y + 1] = {}
    for x = 0, size - 1 do
      matrix[y + 1][x + 1] = (x % 4 == 2 and (y + x * 3) % 11 > 1) and 0 or 1
    end
  end
  local grid = pathfinding.Grid.new(0, 0, matrix)
  local finder = pathfinding.AStarFinder.new()
  local path, runs = finder:find_path(grid:node(0, 0), grid:node(size - 1, size - 1), grid)
  return #path + runs
end

return work

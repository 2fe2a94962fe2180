-- Jump point search: on uniform ground, only cells where a path may have to turn are offered.
local moves = require("twinpath.moves")
local route = require("twinpath.route")

local STRAIGHT, DIAGONAL, abs, sign = moves.STRAIGHT, moves.DIAGONAL, math.abs, route.sign
local LONGEST_DIAGONAL = 8

local function straight_run(grid, search, offer, from, x, y, dx, dy, spent)
  local direction = dx ~= 0 and 2 - dx or 3 - dy
  local run = grid.jumps[direction][y * grid.stride + x + 1]
  local across, down = search.goal_x - x, search.goal_y - y
  local to_goal = across * dx + down * dy
  if across * dy == down * dx and to_goal > 0 and to_goal <= abs(run) then
    run = to_goal
  end
  if run > 0 then
    offer(grid, search, from, x + run * dx, y + run * dy, spent + run * STRAIGHT)
  end
end

local function diagonal_run(grid, search, offer, from, x, y, dx, dy, spent)
  local costs, index, down = grid.costs, from, dy * grid.stride
  for length = 1, LONGEST_DIAGONAL do
    if costs[index + dx] == 0 or costs[index + down] == 0 or costs[index + dx + down] == 0 then
      return
    end
    index, x, y, spent = index + dx + down, x + dx, y + dy, spent + DIAGONAL
    if index == search.goal or length == LONGEST_DIAGONAL then
      return offer(grid, search, from, x, y, spent)
    end
    straight_run(grid, search, offer, from, x, y, dx, 0, spent)
    straight_run(grid, search, offer, from, x, y, 0, dy, spent)
  end
end

local function jumps(grid, search, offer, index, spent)
  local x, y = moves.position(grid, index)
  local parent_x, parent_y = moves.position(grid, search.parents[index])
  local across, down = x - parent_x, y - parent_y
  local dx, dy = sign(across), sign(down)
  if dx == 0 and dy == 0 then
    for direction = 1, 8 do
      local run = direction <= 4 and straight_run or diagonal_run
      run(grid, search, offer, index, x, y, moves.DX[direction], moves.DY[direction], spent)
    end
  elseif abs(across) == abs(down) then
    straight_run(grid, search, offer, index, x, y, dx, 0, spent)
    straight_run(grid, search, offer, index, x, y, 0, dy, spent)
    diagonal_run(grid, search, offer, index, x, y, dx, dy, spent)
  else
    if abs(across) > abs(down) then
      dy = 0
    else
      dx = 0
    end
    straight_run(grid, search, offer, index, x, y, dx, dy, spent)
    local costs, ahead = grid.costs, dx + dy * grid.stride
    for turn = 1, -1, -2 do
      local side_x, side_y = abs(dy) * turn, abs(dx) * turn
      local beside = index + side_x + side_y * grid.stride
      if costs[beside] > 0 and costs[beside - ahead] == 0 then
        straight_run(grid, search, offer, index, x, y, side_x, side_y, spent)
        diagonal_run(grid, search, offer, index, x, y, dx + side_x, dy + side_y, spent)
      end
    end
  end
end

return { jumps = jumps }

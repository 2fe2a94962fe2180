-- The programs of array_programs.py, written directly in Lua. They check nothing.

local programs = {}

function programs.life(cells)
  local height, width, result = #cells, #cells[1], {}
  for y = 1, height do
    local up, row, down, new = cells[y - 1] or cells[height], cells[y], cells[y + 1] or cells[1], {}
    for x = 1, width do
      local left, right = x > 1 and x - 1 or width, x < width and x + 1 or 1
      local around = up[left] + up[x] + up[right] + row[left] + row[right]
      around = around + down[left] + down[x] + down[right]
      new[x] = (around == 3 or (row[x] == 1 and around == 2)) and 1 or 0
    end
    result[y] = new
  end
  return result
end

function programs.caves(walls)
  local height, width, result, outside = #walls, #walls[1], {}, {}
  for y = 1, height do
    local up, row, down, new = walls[y - 1] or outside, walls[y], walls[y + 1] or outside, {}
    for x = 1, width do
      local around = (up[x - 1] or 1) + (up[x] or 1) + (up[x + 1] or 1)
      around = around + (row[x - 1] or 1) + row[x] + (row[x + 1] or 1)
      around = around + (down[x - 1] or 1) + (down[x] or 1) + (down[x + 1] or 1)
      new[x] = around >= 5 and 1 or 0
    end
    result[y] = new
  end
  return result
end

function programs.influence(size, units)
  local field, sqrt = {}, math.sqrt
  for y = 1, size do
    local row = {}
    for x = 1, size do
      row[x] = 0
    end
    field[y] = row
  end
  for _, unit in ipairs(units) do
    local unit_x, unit_y, strength = unit[1] + 1, unit[2] + 1, unit[3]
    for y = 1, size do
      local row, dy = field[y], y - unit_y
      for x = 1, size do
        local dx = x - unit_x
        row[x] = row[x] + strength / (1 + sqrt(dx * dx + dy * dy))
      end
    end
  end
  return field
end

function programs.spread(field, decay)
  local height, width, result, max = #field, #field[1], {}, math.max
  for y = 1, height do
    local row, new = field[y], {}
    local up, down = field[y - 1] or row, field[y + 1] or row
    for x = 1, width do
      local own = row[x]
      new[x] = 0.5 * own + 0.5 * decay * max(row[x - 1] or own, row[x + 1] or own, up[x], down[x])
    end
    result[y] = new
  end
  return result
end

return programs

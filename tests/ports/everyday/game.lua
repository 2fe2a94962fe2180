local M = {}
function M.clamp(v, lo, hi)
  return math.max(lo, math.min(hi, v))
end
function M.lerp(a, b, t)
  return a + (b - a) * t
end
function M.distance(x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  return math.sqrt(dx * dx + dy * dy)
end
function M.xp_for_level(level)
  return math.floor(100 * level ^ 1.5)
end
function M.format_time(seconds)
  return string.format("%02d:%02d", math.floor(seconds / 60), seconds % 60)
end
function M.health_bar(hp, max_hp)
  local filled = math.floor(hp * 10 / max_hp)
  return ("#"):rep(filled) .. ("-"):rep(10 - filled)
end
function M.overlaps(ax, ay, aw, ah, bx, by, bw, bh)
  return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah
end
function M.average_damage(hits)
  local total = 0
  for _, hit in ipairs(hits) do
    total = total + hit
  end
  return total / #hits
end
function M.can_craft(recipe, bag)
  for item, n in pairs(recipe) do
    if (bag[item] or 0) < n then
      return false
    end
  end
  return true
end
function M.parse_command(line)
  local words = {}
  for word in line:lower():gmatch("%S+") do
    words[#words + 1] = word
  end
  return words
end
function M.display_name(name)
  return #name <= 10 and name or name:sub(1, 10) .. "..."
end
function M.top_scores(scores, n)
  local sorted, top = {}, {}
  for i, s in ipairs(scores) do
    sorted[i] = s
  end
  table.sort(sorted, function(a, b)
    return a > b
  end)
  for i = 1, math.min(n, #sorted) do
    top[i] = sorted[i]
  end
  return top
end
function M.tile_at(grid, x, y)
  return grid[y + 1][x + 1]
end
function M.crit_damage(base, multiplier)
  return math.floor(base * multiplier + 0.5)
end
function M.wrap_index(i, n)
  return (i + 1) % n
end
return M

-- Connected components in a union-find (Galler and Fischer, 1964), to answer "unreachable" at once.
-- They take no account of links.
--
-- Cells with different labels are certainly apart; cells with one label may be. So a new wall needs
-- no work, an opened cell merges its neighbours' labels, and a region gets a label of its own only
-- when a search has failed in it. Labels from `exact_from` up are newer than any edit. A wall has
-- 0.
local cells = require("twinpath.world.cells")
local square = require("twinpath.world.square")

local DX, DY = square.DX, square.DY
-- Any other diagonal step has an open side cell to go round by.
local DIRECTION_COUNTS = { four = 4, eight = 4, cut = 4, squeeze = 8, hex = 6 }

-- A hexagon's last two neighbours are on the side to which its row is shifted.
local function neighbour(area, index, direction)
  if direction > 4 and area.moves == "hex" then
    local _, y = cells.position(area, index)
    return index + (y % 2 == 0 and 1 or -1) + (direction == 5 and area.stride or -area.stride)
  end
  return index + DX[direction] + DY[direction] * area.stride
end

local function label_at(regions, index)
  local merged, label = regions.merged, regions.labels[index]
  while label > 0 and merged[label] ~= label do
    merged[label] = merged[merged[label]]
    label = merged[label]
  end
  return label
end

local function are_apart(regions, a, b)
  return label_at(regions, a) ~= label_at(regions, b)
end

-- As it was when the region got its label, or else 0.
local function size(regions, index)
  return regions.sizes[label_at(regions, index)]
end

-- Takes a cell that may have been opened or closed.
local function update(area, regions, index, cost)
  if cost == 0 then
    regions.exact_from = regions.labels[index] > 0 and #regions.merged + 1 or regions.exact_from
    regions.labels[index] = 0
  elseif regions.labels[index] == 0 then
    local joint
    for direction = 1, DIRECTION_COUNTS[area.moves] do
      local label = label_at(regions, neighbour(area, index, direction))
      if label > 0 then
        joint = joint or label
        regions.merged[label] = joint
      end
    end
    regions.labels[index], regions.exact_from = joint or 1, #regions.merged + 1
  end
end

local function new(area, costs)
  local labels = {}
  for index = 1, area.slots do
    labels[index] = costs[index] > 0 and 1 or 0
  end
  return { labels = labels, merged = { 1 }, sizes = { 0 }, exact_from = 2 }
end

-- Gives the region of `start` a label of its own. Returns the regions, which may be new.
local function separate(area, costs, regions, start)
  -- Labels are never given back, so begin afresh before they outweigh the map.
  if not regions or #regions.merged > area.slots / 8 then
    regions = new(area, costs)
  elseif regions.labels[start] >= regions.exact_from then
    return regions
  end
  local labels, label = regions.labels, #regions.merged + 1
  regions.merged[label], labels[start] = label, label
  local wave, count, next_wave, total = { start }, 1, {}, 1
  while count > 0 do
    local found = 0
    for direction = 1, DIRECTION_COUNTS[area.moves] do
      local is_slanted = direction > 4 and area.moves == "hex"
      local offset = neighbour(area, start, direction) - start
      for i = 1, count do
        local index = is_slanted and neighbour(area, wave[i], direction) or wave[i] + offset
        if labels[index] ~= label and labels[index] > 0 then
          found = found + 1
          labels[index], next_wave[found] = label, index
        end
      end
    end
    wave, count, next_wave, total = next_wave, found, wave, total + found
  end
  regions.sizes[label] = total
  return regions
end

return { are_apart = are_apart, size = size, update = update, separate = separate }

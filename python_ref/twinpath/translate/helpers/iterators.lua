-- Iterators, which are functions that give the next item, and nil at the end.

local chars = require("characters").chars
local is_object = require("errors").is_object
local natural = require("integers").natural
local copy = require("lists").copy
local filled = require("lists").filled

-- An iterator over a list. One that is given an iterator returns it.
local function iterate(items)
  if type(items) == "function" then
    return items
  end
  local i = 0
  return function()
    i = i + 1
    return items[i]
  end
end

local function collect(iterator)
  local items = {}
  for item in iterator do
    items[#items + 1] = item
  end
  return items
end

-- Whatever the game gave for an Iterable, as a list. `keys` lists the keys of a set or dict.
local function listed(items, keys, is_lazy, may_hold_true)
  if type(items) == "function" then
    return is_lazy and items or collect(items)
  elseif type(items) == "string" then
    return chars(items)
  elseif is_object(items) then
    error("TypeError: expected a list, a set, a dict, text or an iterator", 0)
  end
  local first = items and rawget(items, 1)
  local is_list = first ~= nil and (may_hold_true or first ~= true) and not getmetatable(items)
  return items and (is_list and items or keys(items))
end

-- Python's next(iterator), with a default if one is given.
local function advance(iterator, ...)
  local item = iterator()
  if item ~= nil then
    return item
  elseif select("#", ...) == 0 then
    error("StopIteration: ", 0)
  end
  return (...)
end

-- itertools.islice.
local function islice(iterator, start, stop, step)
  local taken, wanted = 0, natural(start)
  stop = natural(stop or math.huge)
  natural(step - 1)
  return function()
    while taken < math.max(stop, start) do
      local item = iterator()
      taken = item == nil and math.huge or taken + 1
      if taken > wanted and wanted < stop then
        wanted = wanted + step
        return item
      end
    end
    return nil
  end
end

-- itertools.groupby: a { label, iterator } for each run of items whose keys are the same.
local function groupby(items, key, same)
  local groups, label, run = {}, nil, nil
  for _, item in ipairs(items) do
    local own = item
    if key then
      own = key(item)
    end
    if not (run and (own == label or (same and same(own, label)))) then
      label, run = own, {}
      groups[#groups + 1] = { label, iterate(run), n = label == nil and 2 or nil }
    end
    run[#run + 1] = item
  end
  return iterate(groups)
end

-- Gives the items at `places`, which `step` then moves on, until it returns false.
local function choosing(pools, places, size, step)
  local has_more, is_first = true, true
  return function()
    has_more = has_more and (is_first or step())
    is_first = false
    local chosen = {}
    for i = 1, size do
      chosen[i] = pools[i][places[i]]
      has_more = has_more and chosen[i] ~= nil
    end
    return has_more and chosen or nil
  end
end

-- itertools.product, of a list of lists.
local function product(pools)
  local places, own = filled(1, #pools), {}
  for i, pool in ipairs(pools) do
    own[i] = copy(pool)
  end
  return choosing(own, places, #own, function()
    for i = #own, 1, -1 do
      places[i] = places[i] % #own[i] + 1
      if places[i] > 1 then
        return true
      end
    end
    return false
  end)
end

-- itertools.combinations, or combinations_with_replacement.
local function combinations(items, size, may_repeat)
  local places, gap, total = {}, may_repeat and 0 or 1, #items
  size = may_repeat and natural(size) or math.min(natural(size), total + 1)
  for i = 1, size do
    places[i] = 1 + (i - 1) * gap
  end
  return choosing(filled(copy(items), size), places, size, function()
    for i = size, 1, -1 do
      if places[i] < total - (size - i) * gap then
        places[i] = places[i] + 1
        for later = i + 1, size do
          places[later] = places[later - 1] + gap
        end
        return true
      end
    end
    return false
  end)
end

-- itertools.permutations. The places that are not chosen are kept rising, after those that are.
local function permutations(items, size)
  local places, total = {}, #items
  size = math.min(natural(size or total), total + 1)
  for i = 1, total do
    places[i] = i
  end
  return choosing(filled(copy(items), size), places, size, function()
    for i = size, 1, -1 do
      for later = i + 1, total do
        if places[later] > places[i] then
          places[i], places[later] = places[later], places[i]
          return true
        end
      end
      places[total] = table.remove(places, i)
    end
    return false
  end)
end

return {
  iterate = iterate,
  collect = collect,
  listed = listed,
  advance = advance,
  islice = islice,
  groupby = groupby,
  choosing = choosing,
  product = product,
  combinations = combinations,
  permutations = permutations,
}

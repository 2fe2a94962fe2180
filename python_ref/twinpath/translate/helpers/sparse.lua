-- Lists that may hold None. Such a list has its length in `n` for as long as it has a hole.

-- Stands for None where nil cannot.
local NONE = {}

-- The length of a list that may hold nil.
local function size_of(items)
  return items.n or #items
end

-- Gives a list its length as `n` if it holds nil, since # cannot then be trusted.
local function with_size(items, size, near)
  near = near or 1
  items.n = size
  for gap = 0, size do
    local before, after = near - gap, near + gap
    if
      (before >= 1 and before <= size and items[before] == nil)
      or (after <= size and items[after] == nil)
    then
      return items
    end
  end
  items.n = nil
  return items
end

local function sparse_slot(items, index)
  local position = index < 0 and size_of(items) + index + 1 or index + 1
  if position < 1 or position > size_of(items) then
    error("IndexError: list index out of range", 0)
  end
  return position
end

-- Python's items[index], for a list that may hold nil.
local function sparse_at(items, index)
  return items[sparse_slot(items, index)]
end

-- Python's items[index] = item, for a list that may hold nil.
local function sparse_set(items, index, item)
  local position, size = sparse_slot(items, index), size_of(items)
  local was_hole = items[position] == nil
  items[position] = item
  if was_hole or item == nil then
    with_size(items, size, position)
  end
end

local function sparse_append(items, item)
  local size = size_of(items) + 1
  items[size] = item
  items.n = (items.n or item == nil) and size or nil
end

local function sparse_pop(items, index)
  local position, size = sparse_slot(items, index or -1), size_of(items)
  local item = items[position]
  for i = position, size do
    items[i] = items[i + 1]
  end
  items.n = items.n and size - 1
  if item == nil then
    with_size(items, size - 1, position)
  end
  return item
end

local function or_none(item)
  return item == nil and NONE or item
end

-- For a function that cannot take a list with nil in it.
local function without_holes(items, complaint)
  if type(items) == "table" and items.n then
    error(complaint .. ": this for a list that holds None", 0)
  end
  return items
end

-- The value that `or_none` was given.
local function unmarked(item)
  if item == NONE then
    return nil
  end
  return item
end

-- A copy with NONE in each hole, which any list function can work on.
local function to_dense(items)
  local result = {}
  for i = 1, size_of(items) do
    result[i] = or_none(items[i])
  end
  return result
end

-- The list that `to_dense` would make this one from, written over `target` if there is one.
local function to_sparse(items, target)
  target = target or {}
  for i = 1, math.max(#items, size_of(target)) do
    if items[i] == NONE then
      target[i] = nil
    else
      target[i] = items[i]
    end
  end
  return with_size(target, #items)
end

-- What a deque(maxlen=...) may hold.
local LIMITS = setmetatable({}, { __mode = "k" })

-- Drops what a deque has no room for, from the front unless `index` is -1.
local function limited(items, index, limit)
  LIMITS[items] = limit or LIMITS[items]
  while size_of(items) > (LIMITS[items] or math.huge) do
    sparse_pop(items, index)
  end
  return items
end

return {
  NONE = NONE,
  size_of = size_of,
  with_size = with_size,
  sparse_slot = sparse_slot,
  sparse_at = sparse_at,
  sparse_set = sparse_set,
  sparse_append = sparse_append,
  sparse_pop = sparse_pop,
  or_none = or_none,
  without_holes = without_holes,
  unmarked = unmarked,
  to_dense = to_dense,
  to_sparse = to_sparse,
  LIMITS = LIMITS,
  limited = limited,
}

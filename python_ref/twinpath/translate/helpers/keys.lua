-- Tuples as keys, and remembered results.

local sorted_keys = require("dicts").sorted_keys
local NONE = require("holes").NONE
local or_none = require("holes").or_none

-- Each tuple in use as a key, by way of its length and parts. Those no longer used are let go.
local WEAK_VALUES = { __mode = "v" }
local KEY_ROOTS, KEY_HOLDERS = {}, setmetatable({}, { __mode = "k" })

local function key_branch(node, part)
  local branch = setmetatable({}, WEAK_VALUES)
  node[part], KEY_HOLDERS[branch] = branch, node
  return branch
end

-- The one table that stands for the pair (a, b), so that it can be a key.
local function pair_key(a, b)
  local root = KEY_ROOTS[2] or key_branch(KEY_ROOTS, 2)
  local row = root[a] or key_branch(root, a)
  local key = row[b]
  if not key then
    key = { a, b }
    row[b], KEY_HOLDERS[key] = key, row
  end
  return key
end

-- The one table that stands for all tuples or records equal to this, so that it can be a key.
local function as_key(value)
  local class = type(value) == "table" and getmetatable(value)
  if type(value) ~= "table" or KEY_HOLDERS[value] or (class and not class.__key__) then
    return value
  end
  local parts = class and class.__key__(value) or value
  local size = parts.n or #parts
  local node, last = KEY_ROOTS, class or size
  for i = 1, size do
    node = node[last] or key_branch(node, last)
    last = parts[i] == nil and WEAK_VALUES or as_key(parts[i])
  end
  if not node[last] then
    node[last], KEY_HOLDERS[value] = value, node
  end
  return node[last]
end

-- The one table that stands for all frozensets equal to this, so that it can be a key.
local SET_KEYS = setmetatable({}, WEAK_VALUES)
local function set_key(members)
  local listed = as_key(sorted_keys(members))
  if not SET_KEYS[listed] then
    SET_KEYS[listed], KEY_HOLDERS[members] = members, listed
  end
  return SET_KEYS[listed]
end

-- functools.cache. Results are found by way of each argument in turn.
local function cached(compute, to_key)
  local results = {}
  return function(...)
    local node = results
    for i = 1, select("#", ...) do
      local key = select(i, ...)
      key = or_none(to_key and to_key(key) or key)
      node[key] = node[key] or {}
      node = node[key]
    end
    if node[results] == nil then
      node[results] = or_none((compute(...)))
    end
    if node[results] == NONE then
      return nil
    end
    return node[results]
  end
end

-- functools.cache, for a function of one or two plain arguments that never returns nil.
local function memoized(compute)
  local results = {}
  return function(a, b)
    local row = results[b or 0] or {}
    if row[a] == nil then
      results[b or 0] = row
      row[a] = compute(a, b)
    end
    return row[a]
  end
end

return {
  WEAK_VALUES = WEAK_VALUES,
  KEY_ROOTS = KEY_ROOTS,
  KEY_HOLDERS = KEY_HOLDERS,
  key_branch = key_branch,
  pair_key = pair_key,
  as_key = as_key,
  SET_KEYS = SET_KEYS,
  set_key = set_key,
  cached = cached,
  memoized = memoized,
}

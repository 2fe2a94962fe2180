-- Tuples as keys, and remembered results.

local clone = require("dicts").clone
local sorted_keys = require("dicts").sorted_keys
local is_object = require("errors").is_object
local equal = require("order").equal
local NONE = require("sparse").NONE
local or_none = require("sparse").or_none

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
-- A plain table may be filled anew by whoever made it, so the key is a copy.
local function as_key(value, class_if_plain)
  if type(value) ~= "table" or KEY_HOLDERS[value] then
    return value
  end
  local class = getmetatable(value) or class_if_plain
  if (class and not class.__key__) or rawget(value, "__index") or rawget(value, "__name") then
    return value
  elseif not class and #value == 0 and not value.n and next(value) then
    error("TypeError: a record that is a key must be made by its class's new", 0)
  end
  local parts = class and class.__key__(value) or value
  local size = parts.n or #parts
  local node, last = KEY_ROOTS, class or size
  for i = 1, size do
    node = node[last] or key_branch(node, last)
    last = parts[i] == nil and WEAK_VALUES or as_key(parts[i])
  end
  local key = node[last]
  if not key then
    key = getmetatable(value) and value or setmetatable(clone(value), class)
    for i = 1, class and 0 or size do
      key[i] = as_key(key[i])
    end
    node[last], KEY_HOLDERS[key] = key, node
  end
  return key
end

-- The one table that stands for all frozensets equal to this, so that it can be a key.
local SET_KEYS = setmetatable({}, WEAK_VALUES)
local function set_key(set)
  local in_order = as_key(sorted_keys(set))
  local key = SET_KEYS[in_order] or clone(set)
  SET_KEYS[in_order], KEY_HOLDERS[key] = key, in_order
  return key
end

-- An argument with a plain tuple for each named one in it. What holds one is copied, unless it
-- `is_changed` by the call, where a copy would not do.
local function plain_tuples(value, is_changed)
  if type(value) ~= "table" or (is_object(value) and not value.__fields) then
    return value
  end
  local made, is_new = {}, is_object(value)
  for key, part in pairs(is_new and value.__fields or value) do
    if is_object(value) then
      made[key] = plain_tuples(value[part])
    else
      local plain_key, plain = plain_tuples(key), plain_tuples(part, is_changed)
      is_new = is_new or not (rawequal(plain_key, key) and rawequal(plain, part))
      made[rawequal(plain_key, key) and key or as_key(plain_key)] = plain
    end
  end
  if is_new and not is_object(value) and (is_changed or getmetatable(value)) then
    error("TypeError: this argument must hold plain tuples, and not named ones", 0)
  end
  return is_new and made or value
end

-- Python's ==, where a named tuple may meet a plain one.
local function equal_as_tuples(a, b)
  return equal(plain_tuples(a), plain_tuples(b))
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
  plain_tuples = plain_tuples,
  equal_as_tuples = equal_as_tuples,
  cached = cached,
  memoized = memoized,
}

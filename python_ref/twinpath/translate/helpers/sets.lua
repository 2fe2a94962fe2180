-- Sets, which are tables of the form { [member] = true }.

local count_keys = require("dicts").count_keys
local key_before = require("dicts").key_before
local sorted_keys = require("dicts").sorted_keys
local key_error = require("errors").key_error

local function set_of(items)
  local set = {}
  for _, item in ipairs(items) do
    set[item] = true
  end
  return set
end

local function set_update(set, other)
  for member in pairs(other) do
    set[member] = true
  end
  return set
end

local function union(a, b)
  return set_update(set_update({}, a), b)
end

-- Keeps the members of a set that are in another, or those that are not.
local function set_keep(set, other, is_wanted)
  for member in pairs(set) do
    if (other[member] ~= nil) ~= is_wanted then
      set[member] = nil
    end
  end
  return set
end

local function intersection(a, b)
  return set_keep(set_update({}, a), b, true)
end

local function difference(a, b)
  return set_keep(set_update({}, a), b, false)
end

local function symmetric_difference(a, b)
  return set_update(difference(a, b), difference(b, a))
end

local function is_subset(a, b)
  for member in pairs(a) do
    if not b[member] then
      return false
    end
  end
  return true
end

-- An iterator over a set's members, for a loop that may change the set, which is an error.
local function members(set)
  local keys, i = sorted_keys(set), 0
  return function()
    i = i + 1
    local is_gone = (i > 1 and not set[keys[i - 1]]) or (keys[i] ~= nil and not set[keys[i]])
    if (is_gone or keys[i] == nil) and count_keys(set) ~= #keys then
      error("RuntimeError: Set changed size during iteration", 0)
    end
    return keys[i]
  end
end

-- Takes out the first member, in the order of `key_before`.
local function set_pop(set)
  local first = next(set)
  for member in pairs(set) do
    if key_before(member, first) then
      first = member
    end
  end
  if first == nil then
    key_error("pop from an empty set")
  end
  set[first] = nil
  return first
end

return {
  set_of = set_of,
  set_update = set_update,
  union = union,
  set_keep = set_keep,
  intersection = intersection,
  difference = difference,
  symmetric_difference = symmetric_difference,
  is_subset = is_subset,
  members = members,
  set_pop = set_pop,
}

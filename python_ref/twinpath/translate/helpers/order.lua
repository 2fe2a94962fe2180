-- Equality, truth and order, and what rests on them: sorting, heaps and bisection.

local is_object = require("errors").is_object
local natural = require("integers").natural
local at = require("lists").at
local copy = require("lists").copy
local as_number = require("numbers").as_number

-- Python's ==, which looks inside tables. An object is asked, if its class has __eq__.
local function equal(a, b)
  local is_same = rawequal(a, b)
  if is_same or (type(a) ~= "table" and type(b) ~= "table") then
    return is_same
  elseif is_object(a) and a.__eq__ then
    return a:__eq__(b)
  elseif is_object(b) and b.__eq__ then
    return b:__eq__(a)
  elseif type(a) ~= type(b) or is_object(a) or is_object(b) or rawget(a, "__index") then
    return false
  end
  for key, value in pairs(a) do
    if not equal(value, rawget(b, key)) then
      return false
    end
  end
  for key in pairs(b) do
    if rawget(a, key) == nil then
      return false
    end
  end
  return true
end

-- Python's truth: 0, "" and an empty table are false too.
local function truthy(value)
  if type(value) ~= "table" then
    return value ~= nil and value ~= false and value ~= 0 and value ~= ""
  end
  local class = getmetatable(value)
  if class and class.__index == class then
    local ask = class.__bool__ or class.__len__
    return ask == nil or truthy(ask(value))
  end
  return next(value) ~= nil
end

-- Python's < for text. Lua's own follows the locale, so it is used only where that is plain.
local function text_less(a, b)
  if "Z" < "a" and "z" < "\195\160" then
    return a < b
  end
  for i = 1, math.min(#a, #b) do
    if a:byte(i) ~= b:byte(i) then
      return a:byte(i) < b:byte(i)
    end
  end
  return #a < #b
end

-- Python's <, for any values that have an order. Lists and tuples go by their first difference.
local function less(a, b)
  if type(a) == "string" and type(b) == "string" then
    return text_less(a, b)
  elseif type(a) == "boolean" or type(b) == "boolean" then
    return as_number(a) < as_number(b)
  elseif type(a) == "table" and type(b) ~= "table" and a.__lt then
    return a:__lt(b)
  elseif type(a) ~= "table" and type(b) == "table" and b.__gt__ then
    return b:__gt__(a)
  elseif type(a) ~= "table" or type(b) ~= "table" or getmetatable(a) then
    return a < b
  end
  local ours, theirs = a.n or #a, b.n or #b
  for i = 1, math.min(ours, theirs) do
    if not equal(a[i], b[i]) then
      return less(a[i], b[i])
    end
  end
  return ours < theirs
end

local function ascending(a, b)
  return a < b
end

-- Python's items.sort(), a merge sort that keeps ties in order. `how` has key, less and reverse.
local function sort(items, how)
  local size, before = #items, how.less or ascending
  local keys, order, spare, values = {}, {}, {}, {}
  for i, item in ipairs(items) do
    keys[i], order[i], values[i] = item, i, item
    if how.key then
      keys[i] = how.key(item)
    end
  end
  local width = 1
  while width < size do
    for first = 1, size, 2 * width do
      local left, right, middle = first, first + width, math.min(first + width - 1, size)
      local last = math.min(middle + width, size)
      for i = first, last do
        local takes_right = left > middle
        if not takes_right and right <= last then
          if how.reverse then
            takes_right = before(keys[order[left]], keys[order[right]])
          else
            takes_right = before(keys[order[right]], keys[order[left]])
          end
        end
        if takes_right then
          spare[i], right = order[right], right + 1
        else
          spare[i], left = order[left], left + 1
        end
      end
    end
    order, spare, width = spare, order, 2 * width
  end
  for i = 1, size do
    items[i] = values[order[i]]
  end
  return items
end

-- A sorted copy of numbers or text, where ties cannot be told apart. Otherwise see `sort`.
local function sorted(items, before)
  local result = copy(items)
  table.sort(result, before)
  return result
end

-- Python's min or max: the first of the best. `how` has key, less and default.
local function best_of(items, how, wants_largest)
  if #items == 0 and how.default == nil and not how.may_be_nil then
    error("ValueError: arg is an empty sequence", 0)
  end
  local before, best, best_key = how.less or ascending, how.default, nil
  for i, item in ipairs(items) do
    local key = item
    if how.key then
      key = how.key(item)
    end
    if
      i == 1
      or (wants_largest and before(best_key, key))
      or (not wants_largest and before(key, best_key))
    then
      best, best_key = item, key
    end
  end
  return best
end

local function smallest(items, how)
  return best_of(items, how or {}, false)
end

local function largest(items, how)
  return best_of(items, how or {}, true)
end

-- Moves a heap's item up to its place, but no higher than `top`.
local function heap_rise(heap, position, top, before)
  local item = heap[position]
  while position > top do
    local parent = (position - position % 2) / 2
    if not before(item, heap[parent]) then
      break
    end
    heap[position], position = heap[parent], parent
  end
  heap[position] = item
end

-- As in heapq, the item sinks to the bottom and rises again, so ties fall as Python's do.
local function heap_sink(heap, top, before)
  local size, item, position, child = #heap, heap[top], top, 2 * top
  while child <= size do
    if child < size and not before(heap[child], heap[child + 1]) then
      child = child + 1
    end
    heap[position], position, child = heap[child], child, 2 * child
  end
  heap[position] = item
  heap_rise(heap, position, top, before)
end

local function heappush(heap, item, before)
  heap[#heap + 1] = item
  heap_rise(heap, #heap, 1, before or ascending)
end

local function heapreplace(heap, item, before)
  local first = at(heap, 0)
  heap[1] = item
  heap_sink(heap, 1, before or ascending)
  return first
end

local function heappop(heap, before)
  local size = #heap
  local last = heap[size]
  if last == nil then
    error("IndexError: index out of range", 0)
  end
  heap[size] = nil
  if size == 1 then
    return last
  end
  local first = heap[1]
  heap[1] = last
  heap_sink(heap, 1, before or ascending)
  return first
end

local function heappushpop(heap, item, before)
  if #heap > 0 and (before or ascending)(heap[1], item) then
    return heapreplace(heap, item, before)
  end
  return item
end

local function heapify(heap, before)
  for top = math.floor(#heap / 2), 1, -1 do
    heap_sink(heap, top, before or ascending)
  end
end

-- How many items come before `wanted`, counting ties if `is_right`. `how` has key, less, lo and hi.
local function bisect(items, wanted, how, is_right)
  local before, low, high = how.less or ascending, natural(how.lo or 0), how.hi or -1
  high = high == -1 and #items or high
  while low < high do
    local middle = math.floor((low + high) / 2)
    local key = at(items, middle)
    if how.key then
      key = how.key(key)
    end
    if (is_right and before(wanted, key)) or (not is_right and not before(key, wanted)) then
      high = middle
    else
      low = middle + 1
    end
  end
  return low
end

local function bisect_left(items, wanted, how)
  return bisect(items, wanted, how or {}, false)
end

local function bisect_right(items, wanted, how)
  return bisect(items, wanted, how or {}, true)
end

return {
  equal = equal,
  truthy = truthy,
  text_less = text_less,
  less = less,
  ascending = ascending,
  sort = sort,
  sorted = sorted,
  best_of = best_of,
  smallest = smallest,
  largest = largest,
  heap_rise = heap_rise,
  heap_sink = heap_sink,
  heappush = heappush,
  heapreplace = heapreplace,
  heappop = heappop,
  heappushpop = heappushpop,
  heapify = heapify,
  bisect = bisect,
  bisect_left = bisect_left,
  bisect_right = bisect_right,
}

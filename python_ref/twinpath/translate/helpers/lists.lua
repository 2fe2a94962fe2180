-- Lists. An `index` is Python's: it counts from 0, or from the end if it is negative.

local as_number = require("numbers").as_number

-- Where Python's items[index] is. It counts from 0, or from the end if it is negative.
local function slot(items, index)
  local position = index < 0 and #items + index + 1 or index + 1
  if items[position] == nil then
    error("IndexError: list index out of range", 0)
  end
  return position
end

-- Python's items[index], which counts from 0, or from the end if it is negative.
local function at(items, index)
  local item = items[index < 0 and #items + index + 1 or index + 1]
  if item == nil then
    error("IndexError: list index out of range", 0)
  end
  return item
end

-- The first and last positions of Python's [start:stop:step], in a sequence of this size.
local function span(size, start, stop, step)
  if step == 0 then
    error("ValueError: slice step cannot be zero", 0)
  end
  start = start and start < 0 and start + size or start
  stop = stop and stop < 0 and stop + size or stop
  if step and step < 0 then
    local first = math.max(math.min(start or size, size - 1), -1) + 1
    return first, math.min(math.max(stop or -1, -1), size) + 2
  end
  return math.min(math.max(start or 0, 0), size) + 1, math.max(math.min(stop or size, size), 0)
end

-- A slice's step, no longer than it need be. LuaJIT miscounts a loop with a number past 32 bits.
local function stride(step, size)
  return math.max(math.min(step or 1, size + 1), -size - 1)
end

-- Python's items[start:stop:step].
local function slice(items, start, stop, step)
  local first, last = span(#items, start, stop, step)
  local result, size = {}, 0
  for i = first, last, stride(step, #items) do
    size = size + 1
    result[size] = items[i]
  end
  return result
end

local function copy(items)
  local result = {}
  for i = 1, #items do
    result[i] = items[i]
  end
  return result
end

local function extend(items, more)
  local size = #items
  for i = 1, #more do
    items[size + i] = more[i]
  end
  return items
end

-- Python's a + b, for lists.
local function concat(a, b)
  return extend(copy(a), b)
end

-- Python's [item] * times.
local function filled(item, times)
  local result = {}
  for i = 1, math.max(times, 0) do
    result[i] = item
  end
  return result
end

-- Python's items * times.
local function repeated(items, times)
  local result = {}
  for _ = 1, #items > 0 and math.max(times, 0) or 0 do
    extend(result, items)
  end
  return result
end

-- Drops all but the first `size` items.
local function shorten(items, size)
  for i = #items, size + 1, -1 do
    items[i] = nil
  end
  return items
end

-- Python's items[start:stop:step] = new.
local function set_slice(items, new, start, stop, step)
  local first, last = span(#items, start, stop, step)
  if (step or 1) == 1 then
    local rest = concat(new, slice(items, math.max(last, first - 1)))
    return extend(shorten(items, first - 1), rest)
  elseif #slice(items, start, stop, step) ~= #new then
    error("ValueError: attempt to assign a sequence to an extended slice of another size", 0)
  end
  for i, item in ipairs(copy(new)) do
    items[first + (i - 1) * step] = item
  end
  return items
end

-- Python's del items[start:stop:step].
local function delete_slice(items, start, stop, step)
  local first, last = span(#items, start, stop, step)
  local size, kept = #items, 0
  for i = 1, size do
    local steps = (i - first) / (step or 1)
    if steps < 0 or steps % 1 ~= 0 or (last - i) / (step or 1) < 0 then
      kept = kept + 1
      items[kept] = items[i]
    end
  end
  return shorten(items, kept)
end

local function insert(items, index, item)
  table.insert(items, (span(#items, index)), item)
  return items
end

local function pop(items, index)
  if #items == 0 then
    error("IndexError: pop from empty list", 0)
  end
  return (table.remove(items, index and slot(items, index) or #items))
end

local function reverse(items)
  local size = #items
  for i = 1, math.floor(size / 2) do
    items[i], items[size + 1 - i] = items[size + 1 - i], items[i]
  end
  return items
end

local function reversed(items)
  local result, size = {}, #items
  for i = 1, size do
    result[i] = items[size + 1 - i]
  end
  return result
end

-- A deque's rotate: the last `steps` items go to the front.
local function rotate(items, steps)
  for i, item in ipairs(copy(items)) do
    items[(i - 1 + steps) % #items + 1] = item
  end
  return items
end

-- The first position of an item, or nil. Tables are compared with `same`.
local function position_of(items, wanted, same, first, last)
  for i = first or 1, last or #items do
    if items[i] == wanted or (same and same(items[i], wanted)) then
      return i
    end
  end
  return nil
end

local function contains(items, wanted, same)
  return position_of(items, wanted, same) ~= nil
end

-- Python's items.index(wanted), which counts from 0.
local function index_of(items, wanted, same, start, stop)
  local position = position_of(items, wanted, same, span(#items, start, stop))
  return (position or error("ValueError: the item is not in the list", 0)) - 1
end

local function remove(items, wanted, same)
  table.remove(items, index_of(items, wanted, same) + 1)
  return items
end

local function count_of(items, wanted, same)
  local found = 0
  for _, item in ipairs(items) do
    if item == wanted or (same and same(item, wanted)) then
      found = found + 1
    end
  end
  return found
end

local function sum(values, start)
  local total = start or 0
  for i = 1, #values do
    total = total + values[i]
  end
  return total
end

-- A list that is to be unpacked into this many names, or into more if one has a star.
local function sized(items, size, has_star)
  local own = items.n or #items
  if own < size or (own > size and not has_star) then
    error("ValueError: expected " .. size .. " values to unpack, got " .. own, 0)
  end
  return items
end

-- The one size of what zip(strict=True) is given.
local function strict_size(size, ...)
  if math.min(size, ...) ~= math.max(size, ...) then
    error("ValueError: zip() arguments are of different lengths", 0)
  end
  return size
end

-- Python's a + b, for numbers, text or lists.
local function add(a, b)
  if type(a) == "string" and type(b) == "string" then
    return a .. b
  elseif type(a) == "table" and type(b) == "table" then
    return getmetatable(a) and a + b or concat(a, b)
  end
  return as_number(a) + as_number(b)
end

-- Python's zip(*rows).
local function columns(rows)
  local result, width = {}, #rows > 0 and math.huge or 0
  for _, row in ipairs(rows) do
    width = math.min(width, #row)
  end
  for x = 1, width do
    result[x] = {}
    for y, row in ipairs(rows) do
      result[x][y] = row[x]
    end
  end
  return result
end

local spread = table.unpack or unpack

return {
  slot = slot,
  at = at,
  span = span,
  stride = stride,
  slice = slice,
  copy = copy,
  extend = extend,
  concat = concat,
  filled = filled,
  repeated = repeated,
  shorten = shorten,
  set_slice = set_slice,
  delete_slice = delete_slice,
  insert = insert,
  pop = pop,
  reverse = reverse,
  reversed = reversed,
  rotate = rotate,
  position_of = position_of,
  contains = contains,
  index_of = index_of,
  remove = remove,
  count_of = count_of,
  sum = sum,
  sized = sized,
  strict_size = strict_size,
  add = add,
  columns = columns,
  spread = spread,
}

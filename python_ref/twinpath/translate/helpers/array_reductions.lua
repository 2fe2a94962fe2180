-- numpy's reductions and products. A fold takes a list of items and gives one.

local flattened = require("array_indexes").flattened
local nested = require("array_indexes").nested
local single = require("array_items").single
local arange = require("array_making").arange
local all_rows = require("arrays").all_rows
local axis_number = require("arrays").axis_number
local common_shape = require("arrays").common_shape
local item_count = require("arrays").item_count
local outer_rows = require("arrays").outer_rows
local rank_of = require("arrays").rank_of
local shape_error = require("arrays").shape_error
local shape_of = require("arrays").shape_of
local concat = require("lists").concat
local contains = require("lists").contains
local extend = require("lists").extend
local filled = require("lists").filled
local slice = require("lists").slice
local sum = require("lists").sum
local exact = require("wide").exact
local narrow = require("wide").narrow

-- An array whose items are sure to be within 2^53.
local function small_items(array)
  for _, item in ipairs(flattened(array)) do
    narrow(item)
  end
  return array
end

local function count_true(items)
  local count = 0
  for i = 1, #items do
    count = items[i] and count + 1 or count
  end
  return count
end

local function any_true(items)
  return contains(items, true)
end

local function all_true(items)
  return not contains(items, false)
end

local function whole_sum(items)
  return exact(sum(items, 0.0))
end

local function float_product(items)
  local total = 1.0
  for i = 1, #items do
    total = total * items[i]
  end
  return total
end

local function whole_product(items)
  return contains(items, 0) and 0 or exact(float_product(items))
end

-- The sum of `count` floats after the place `base`, in numpy's order: by halves, and then in eight
-- running totals. `plus` adds two.
local function pairwise_sum(items, base, count, plus)
  if count > 128 then
    local half = math.floor(count / 16) * 8
    return plus(
      pairwise_sum(items, base, half, plus),
      pairwise_sum(items, base + half, count - half, plus)
    )
  end
  local total, even = 0.0, count - count % 8
  if even > 0 then
    local lane = slice(items, base, base + 8)
    for i = 9, even do
      lane[(i - 1) % 8 + 1] = plus(lane[(i - 1) % 8 + 1], items[base + i])
    end
    local low = plus(plus(lane[1], lane[2]), plus(lane[3], lane[4]))
    total = plus(low, plus(plus(lane[5], lane[6]), plus(lane[7], lane[8])))
  end
  for i = even + 1, count do
    total = plus(total, items[base + i])
  end
  return total
end

local function double_plus(a, b)
  return a + b
end

-- numpy adds items that lie side by side in pairs, and items from different rows one by one.
local function float_sum(items, is_across_rows, plus)
  plus = plus or double_plus
  if not is_across_rows then
    return 0.0 + pairwise_sum(items, 0, #items, plus)
  end
  local total = 0.0
  for i = 1, #items do
    total = plus(total, items[i])
  end
  return total
end

local function single_sum(items, is_across_rows)
  return float_sum(items, is_across_rows, function(a, b)
    return single(a + b)
  end)
end

-- The index of the first of the largest items, or with a sign of -1 the smallest. NaN beats all.
local function extreme_index(items, sign)
  if #items == 0 then
    error("ValueError: an array with no items has no smallest or largest", 0)
  end
  local best, place = sign * items[1], 1
  for i = 1, #items do
    local item = sign * items[i]
    if item > best then
      best, place = item, i
    elseif item ~= item then
      return i - 1
    end
  end
  return place - 1
end

local function index_of_max(items)
  return extreme_index(items, 1)
end

local function index_of_min(items)
  return extreme_index(items, -1)
end

local function max_of(items)
  return items[index_of_max(items) + 1]
end

local function min_of(items)
  return items[index_of_min(items) + 1]
end

-- A fold of all of an array's items, row by row. `outer` folds the rows' results, if it differs.
local function fold_rows(array, fold, outer)
  local results = {}
  for i, row in ipairs(all_rows(array, rank_of(array))) do
    results[i] = fold(row)
  end
  return (outer or fold)(results)
end

-- Calls `visit` with each line of items along the axes from `first` to `last`, the place of its
-- first item among all, and how far apart its items are.
local function each_line(array, first, last, visit)
  local shape, items = shape_of(array), flattened(array)
  local size, gap = item_count(slice(shape, first - 1, last)), item_count(slice(shape, last))
  for block = 0, item_count(slice(shape, 0, first - 1)) - 1 do
    for place = block * size * gap + 1, block * size * gap + gap do
      local line = {}
      for i = 1, size do
        line[i] = items[place + (i - 1) * gap]
      end
      visit(line, place, gap)
    end
  end
end

-- A fold along one axis, or along `count` of them from that one on. They go, or become 1 long.
local function fold_along(array, fold, axis, keeps_axes, count)
  local shape, results = shape_of(array), {}
  local first = axis_number(axis, #shape)
  local last = first + (count or 1) - 1
  if item_count(slice(shape, first - 1, last)) == 0 then
    fold({}) -- some raise an error on no items, even if there are no lines
  end
  each_line(array, first, last, function(line, _, gap)
    results[#results + 1] = fold(line, gap > 1)
  end)
  local kept = concat(slice(shape, 0, first - 1), filled(1, keeps_axes and last - first + 1 or 0))
  extend(kept, slice(shape, last))
  if #kept == 0 then
    return results[1]
  end
  return nested(results, kept)
end

-- An array in which each line along an axis is what `change` makes of it.
local function change_along(array, change, axis)
  local shape, items = shape_of(array), {}
  axis = axis_number(axis, #shape)
  if item_count(shape) == 0 then
    change(filled(0, shape[axis])) -- it may raise an error on a short line, even if there are none
  end
  each_line(array, axis, axis, function(line, place, gap)
    for i, item in ipairs(change(line)) do
      items[place + (i - 1) * gap] = item
    end
  end)
  return nested(items, shape)
end

-- `fit` is given each sum, to round it or to check it.
local function running_sums(items, fit)
  for i = 2, #items do
    local total = items[i - 1] + items[i]
    items[i] = fit and fit(total) or total
  end
  return items
end

local function running_whole_sums(items)
  return running_sums(items, exact)
end

local function running_single_sums(items)
  return running_sums(items, single)
end

-- The indexes of some numbers in rising order, with NaN last and ties as they were.
local function sorting_indexes(items)
  local indexes = arange(0, #items, 1)
  table.sort(indexes, function(i, j)
    local a, b = items[i + 1], items[j + 1]
    if a == b or (a ~= a and b ~= b) then
      return i < j
    end
    return a < b or b ~= b
  end)
  return indexes
end

local function sorted_items(items)
  local result = {}
  for i, index in ipairs(sorting_indexes(items)) do
    result[i] = items[index + 1]
  end
  return result
end

-- numpy.gradient: the slope between each item's neighbours, and at an end from the item itself.
local function slopes(items)
  if #items < 2 then
    error("ValueError: a gradient needs at least two items along each axis", 0)
  end
  local result = {}
  for i = 1, #items do
    local before, after = math.max(i - 1, 1), math.min(i + 1, #items)
    result[i] = (items[after] - items[before]) / (after - before)
  end
  return result
end

-- numpy.dot, with a vector or a matrix on the right. `check` is given each running total.
local function dot_product(a, b, check)
  local ours, theirs = shape_of(a), shape_of(b)
  if #theirs > 2 then
    error("NotTranslated: numpy.dot with three axes on the right", 0)
  elseif ours[#ours] ~= theirs[1] then
    shape_error(ours, theirs)
  end
  local function product_with(row, column)
    local total = 0.0
    for k = 1, #row do
      total = total + 1.0 * row[k] * (column and b[k][column] or b[k])
      total = check and check(total) or total
    end
    return total
  end
  local results = {}
  for _, row in ipairs(all_rows(a, #ours)) do
    for j = 1, theirs[2] or 1 do
      results[#results + 1] = product_with(row, theirs[2] and j)
    end
  end
  local shape = concat(slice(ours, 0, -1), slice(theirs, 1))
  return #shape == 0 and results[1] or nested(results, shape)
end

-- numpy.cross, along the last axis. For two vectors of two items it is a number.
local function cross_product(a, b, check)
  local ours, theirs, results = shape_of(a), shape_of(b), {}
  local widths = { table.remove(ours), table.remove(theirs) }
  if math.min(widths[1], widths[2]) < 2 or math.max(widths[1], widths[2]) > 3 then
    error("ValueError: a cross product is of vectors with 2 or 3 items", 0)
  end
  local shape = concat(common_shape({ shape = ours }, { shape = theirs }), { 3 })
  local is_flat, others = widths[1] + widths[2] == 4, outer_rows(b, shape)
  local function term(x, y)
    local found = x and y and 1.0 * x * y or 0
    return check and check(found) or found
  end
  for i, u in ipairs(outer_rows(a, shape)) do
    for k = is_flat and 3 or 1, 3 do
      local v, p, q = others[i], k % 3 + 1, (k + 1) % 3 + 1
      results[#results + 1] = term(u[p], v[q]) - term(u[q], v[p])
    end
  end
  shape[#shape] = not is_flat and 3 or nil
  return #shape == 0 and results[1] or nested(results, shape)
end

-- An array as a condition, which must have one item.
local function only_item(array)
  if item_count(shape_of(array)) ~= 1 then
    error("ValueError: only an array of one item is true or false. Use any() or all()", 0)
  end
  return flattened(array)[1]
end

return {
  small_items = small_items,
  count_true = count_true,
  any_true = any_true,
  all_true = all_true,
  whole_sum = whole_sum,
  float_product = float_product,
  whole_product = whole_product,
  pairwise_sum = pairwise_sum,
  double_plus = double_plus,
  float_sum = float_sum,
  single_sum = single_sum,
  extreme_index = extreme_index,
  index_of_max = index_of_max,
  index_of_min = index_of_min,
  max_of = max_of,
  min_of = min_of,
  fold_rows = fold_rows,
  each_line = each_line,
  fold_along = fold_along,
  change_along = change_along,
  running_sums = running_sums,
  running_whole_sums = running_whole_sums,
  running_single_sums = running_single_sums,
  sorting_indexes = sorting_indexes,
  sorted_items = sorted_items,
  slopes = slopes,
  dot_product = dot_product,
  cross_product = cross_product,
  only_item = only_item,
}

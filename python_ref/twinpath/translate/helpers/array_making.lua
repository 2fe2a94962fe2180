-- numpy's functions that make an array from numbers, or from other arrays.

local transposed = require("array_indexes").transposed
local copied = require("array_views").copied
local remapped = require("array_views").remapped
local all_rows = require("arrays").all_rows
local axis_number = require("arrays").axis_number
local inherit = require("arrays").inherit
local is_same_shape = require("arrays").is_same_shape
local rank_of = require("arrays").rank_of
local rectangular = require("arrays").rectangular
local shape_error = require("arrays").shape_error
local shape_of = require("arrays").shape_of
local with_shape = require("arrays").with_shape
local natural = require("integers").natural
local extend = require("lists").extend
local finite = require("numbers").finite
local nonzero = require("numbers").nonzero

-- numpy.arange for whole numbers.
local function arange(start, stop, step)
  local result = {}
  for i = 1, math.max(math.ceil((stop - start) / nonzero(step)), 0) do
    result[i] = start + (i - 1) * step
  end
  return result
end

-- numpy.arange for floats. numpy steps by what lies between the first two, once they are rounded.
local function float_arange(start, stop, step)
  local result, gap = {}, (start + step) - start
  for i = 1, math.max(math.ceil(finite((stop - start) / nonzero(step))), 0) do
    result[i] = i == 2 and start + step or start + (i - 1) * gap
  end
  return result
end

local function linspace(start, stop, count, has_end)
  local result, gaps = {}, has_end and count - 1 or count
  local step = (stop - start) / math.max(gaps, 1)
  for i = 1, natural(count) do
    result[i] = (step == 0 and (i - 1) / math.max(gaps, 1) * (stop - start) or (i - 1) * step)
      + start
  end
  if has_end and count > 1 then
    result[count] = stop
  end
  return result
end

-- How much numpy.pad adds before and after an axis. `widths` is a number, a pair or some pairs.
local function pad_widths(widths, axis, rank)
  local own = shape_of(widths)
  local fits_axes = #own < 2 or own[1] == 1 or own[1] == rank
  if not (fits_axes and (#own == 0 or own[#own] == 1 or own[#own] == 2)) then
    shape_error(own, { rank, 2 })
  end
  local pair = #own == 2 and widths[math.min(axis, #widths)] or #own == 1 and widths or { widths }
  return natural(pair[1]), natural(pair[#pair])
end

-- For each mode of numpy.pad, the index that one outside an axis stands for.
local PAD_MODES = {
  constant = function(index, size)
    return index >= 0 and index < size and index or -1
  end,
  edge = function(index, size)
    return math.max(0, math.min(index, size - 1))
  end,
  wrap = function(index, size)
    return index % size
  end,
  reflect = function(index, size)
    return size == 1 and 0 or size - 1 - math.abs(index % (2 * size - 2) - (size - 1))
  end,
  symmetric = function(index, size)
    return math.min(index % (2 * size), (-1 - index) % (2 * size))
  end,
}

-- numpy.pad, as a window.
local function with_border(array, widths, mode, padding)
  local view = { rows = array.rows or array, picks = array.picks, shape = shape_of(array) }
  view.padding = padding
  for axis = #view.shape, 1, -1 do
    local size = view.shape[axis]
    local first, last = pad_widths(widths, axis, #view.shape)
    if size == 0 and first + last > 0 and padding == nil then
      error("ValueError: can't extend an empty axis", 0)
    end
    view = remapped(view, axis, first + size + last, function(index)
      return PAD_MODES[mode](index - first, size)
    end)
  end
  return view
end

-- Puts the items of one array after those of another, along an axis.
local function join_along(array, more, axis)
  if axis == 1 then
    extend(array, more)
  end
  for i = 1, axis > 1 and #array or 0 do
    join_along(array[i], more[i], axis - 1)
  end
end

-- Nested lists as far as an axis, along which they are empty.
local function bare_lists(shape, depth, axis)
  local lists = {}
  for i = 1, depth < axis and shape[depth] or 0 do
    lists[i] = bare_lists(shape, depth + 1, axis)
  end
  return lists
end

local function concatenated(arrays, axis)
  if #arrays == 0 then
    error("ValueError: need at least one array to concatenate", 0)
  end
  local shape = shape_of(arrays[1])
  axis = axis_number(axis, #shape)
  shape[axis] = 0
  local result = bare_lists(shape, 1, axis)
  for _, array in ipairs(arrays) do
    local own, size = shape_of(array), shape[axis]
    shape[axis] = own[axis]
    if not is_same_shape(own, shape) then
      shape_error(shape, own)
    end
    shape[axis] = size + own[axis]
    join_along(result, copied(array), axis)
    inherit(shape, own)
  end
  return with_shape(result, shape)
end

-- numpy.stack, which makes a new axis.
local function stacked(arrays, axis)
  if #arrays == 0 then
    error("ValueError: need at least one array to stack", 0)
  end
  local order = arange(1, rank_of(arrays), 1)
  table.insert(order, axis_number(axis, #order + 1), 0)
  return order[1] == 0 and copied(rectangular(arrays)) or transposed(rectangular(arrays), order)
end

-- The indexes of the true items of a mask: a list of them for each axis.
local function true_indexes(mask)
  local shape = shape_of(mask)
  local lists, count = bare_lists({ #shape }, 1, 2), 0
  for i, row in ipairs(all_rows(mask, #shape)) do
    for j = 1, #row do
      if row[j] then
        count = count + 1
        lists[#shape][count] = j - 1
        if #shape == 2 then
          lists[1][count] = i - 1
        elseif #shape == 3 then
          lists[1][count], lists[2][count] = math.floor((i - 1) / shape[2]), (i - 1) % shape[2]
        end
      end
    end
  end
  return lists
end

-- For numpy.unravel_index: an offset must lie within the shape.
local function offset_within(offset, count)
  if offset < 0 or offset >= count then
    error("ValueError: index " .. offset .. " is out of bounds for array with size " .. count, 0)
  end
  return offset
end

return {
  arange = arange,
  float_arange = float_arange,
  linspace = linspace,
  pad_widths = pad_widths,
  PAD_MODES = PAD_MODES,
  with_border = with_border,
  join_along = join_along,
  bare_lists = bare_lists,
  concatenated = concatenated,
  stacked = stacked,
  true_indexes = true_indexes,
  offset_within = offset_within,
}

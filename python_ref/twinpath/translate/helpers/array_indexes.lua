-- Any rearrangement of an array's items, by their offsets: how far each is from the first.

local copied = require("array_views").copied
local linked_row = require("array_views").linked_row
local places_in = require("array_views").places_in
local all_rows = require("arrays").all_rows
local axis_number = require("arrays").axis_number
local blank_array = require("arrays").blank_array
local common_shape = require("arrays").common_shape
local inherit = require("arrays").inherit
local item_count = require("arrays").item_count
local rank_of = require("arrays").rank_of
local rows_of = require("arrays").rows_of
local shape_error = require("arrays").shape_error
local shape_of = require("arrays").shape_of
local with_shape = require("arrays").with_shape
local concat = require("lists").concat
local copy = require("lists").copy
local extend = require("lists").extend
local slice = require("lists").slice

-- How far apart the items along each axis are.
local function strides_of(shape)
  local strides = { [#shape] = 1 }
  for axis = #shape - 1, 1, -1 do
    strides[axis] = strides[axis + 1] * shape[axis + 1]
  end
  return strides
end

-- The offsets along an axis, of the places that a slice takes.
local function offsets_in(size, cut, gap)
  local offsets = places_in(size, cut)
  for i, place in ipairs(offsets) do
    offsets[i] = (place - 1) * gap
  end
  return offsets
end

-- An array with an axis for each list of offsets. An item is at `start` plus one from each list.
local function gathered(array, start, axes, is_linked)
  array = array.padding == nil and array or copied(array)
  local own, shape = shape_of(array), {}
  local rows, picks, width = all_rows(array.rows or array, #own), array.picks, own[#own]
  for axis, offsets in ipairs(axes) do
    shape[axis] = #offsets
  end
  local function locate(offset)
    local column = offset % width
    return rows[(offset - column) / width + 1], picks and picks[column + 1] or column + 1
  end
  local function part(axis, first)
    if axis == #axes and is_linked then
      return linked_row({ shape = { shape[axis] } }, function(j)
        return locate(first + axes[axis][j])
      end)
    end
    local result = {}
    for i, offset in ipairs(axes[axis]) do
      if axis < #axes then
        result[i] = part(axis + 1, first + offset)
      else
        local row, place = locate(first + offset)
        result[i] = row[place]
      end
    end
    return result
  end
  return with_shape(part(1, start), inherit(shape, own))
end

-- numpy.transpose. With no order, the axes are reversed.
local function transposed(array, order, is_linked)
  local shape, axes, seen = shape_of(array), {}, {}
  local strides = strides_of(shape)
  for place = 1, #shape do
    local axis = order and axis_number(order[place] or #shape, #shape) or #shape + 1 - place
    if seen[axis] or order and #order > #shape then
      error("ValueError: axes don't match array", 0)
    end
    axes[place], seen[axis] = offsets_in(shape[axis], {}, strides[axis]), true
  end
  return gathered(array, 0, axes, is_linked)
end

-- All the items of an array, in one list. A row is that list already.
local function flattened(array)
  local shape, items, count = shape_of(array), {}, 0
  array = array.rows and copied(array) or array
  if #shape == 1 then
    return array
  end
  for _, row in ipairs(all_rows(array, #shape)) do
    for j = 1, shape[#shape] do
      items[count + j] = row[j]
    end
    count = count + shape[#shape]
  end
  return items
end

-- An array of this shape, from a list of all its items.
local function nested(items, shape)
  local array, rows = blank_array(shape)
  local width = shape[#shape]
  for i, row in ipairs(rows) do
    for j = 1, width do
      row[j] = items[(i - 1) * width + j]
    end
  end
  return array
end

-- numpy.reshape. One length may be negative, for all that the others leave.
local function reshaped(array, wanted, is_linked)
  local own, shape, open = shape_of(array), copy(wanted), nil
  for axis, size in ipairs(shape) do
    if size < 0 then
      shape[axis], open = open and 0 or 1, axis
    end
  end
  if open then
    shape[open] = item_count(shape) > 0 and math.floor(item_count(own) / item_count(shape)) or -1
  end
  if item_count(shape) ~= item_count(own) or shape[open or 1] < 0 then
    shape_error(own, wanted)
  elseif not is_linked then
    return nested(flattened(array), inherit(shape, own))
  end
  local axes = {}
  for axis, gap in ipairs(strides_of(shape)) do
    axes[axis] = offsets_in(shape[axis], {}, gap)
  end
  return gathered(array, 0, axes, true)
end

-- An index that may count from the end, as one that counts from 0.
local function from_start(index, size)
  if index < -size or index >= size then
    error("IndexError: index " .. index .. " is out of bounds for an axis of size " .. size, 0)
  end
  return index < 0 and index + size or index
end

-- The offsets of the true items of a mask, which is for the axes from `axis` on.
local function mask_offsets(mask, shape, axis)
  local own, offsets = shape_of(mask), {}
  for place, size in ipairs(own) do
    if not shape[axis - 1 + place] or (size > 0 and size ~= shape[axis - 1 + place]) then
      error("IndexError: the mask does not have the shape of the array", 0)
    end
  end
  local gap = strides_of(shape)[axis - 1 + #own]
  for place, is_chosen in ipairs(flattened(mask)) do
    offsets[#offsets + 1] = is_chosen and (place - 1) * gap or nil
  end
  return offsets
end

-- The offsets that some arrays of indexes choose together, and the shape that they broadcast to.
local function joint_offsets(arrays)
  local shape, offsets = {}, {}
  for _, each in ipairs(arrays) do
    shape = common_shape({ shape = shape }, each.indexes)
  end
  for _, each in ipairs(arrays) do
    for i, row in ipairs(rows_of(each.indexes, shape)) do
      for j, index in ipairs(row) do
        local place = (i - 1) * #row + j
        offsets[place] = (offsets[place] or 0) + from_start(index, each.size) * each.gap
      end
    end
  end
  return offsets, shape
end

-- For Python's array[keys]: the offsets along each axis that slices leave, what plain indexes add
-- to them, and the arrays of indexes. A key is an index, a slice, "new" for a new axis,
-- { mask = booleans } or { indexes = integers }.
local function key_offsets(shape, keys)
  local strides, axes, arrays, start, axis = strides_of(shape), {}, {}, 0, 1
  for _, key in ipairs(keys) do
    local size, gap, used = shape[axis], strides[axis], 1
    if key == "new" then
      axes[#axes + 1], used = { 0 }, 0
    elseif not size then
      error("IndexError: too many indices for array", 0)
    elseif type(key) == "number" then
      start = start + from_start(key, size) * gap
    elseif key.mask then
      local offsets = mask_offsets(key.mask, shape, axis)
      arrays[#arrays + 1] = { indexes = offsets, size = math.huge, gap = 1 }
      used = rank_of(key.mask)
    elseif key.indexes then
      arrays[#arrays + 1] = { indexes = key.indexes, size = size, gap = gap }
    else
      axes[#axes + 1] = offsets_in(size, key, gap)
    end
    axis = axis + used
  end
  for rest = axis, #shape do
    axes[#axes + 1] = offsets_in(shape[rest], {}, strides[rest])
  end
  return axes, start, arrays
end

-- Python's array[keys], with no array among the keys.
local function indexed(array, keys, is_linked)
  local axes, start = key_offsets(shape_of(array), keys)
  return gathered(array, start, axes, is_linked)
end

-- Python's array[keys], with masks or arrays of indexes. The axes that they make stand at `place`.
local function selected(array, keys, place, is_linked)
  local axes, start, arrays = key_offsets(shape_of(array), keys)
  local offsets, joint = joint_offsets(arrays)
  table.insert(axes, place, offsets)
  local result = gathered(array, start, axes, is_linked)
  if #joint == 1 then
    return result
  end
  local shape = shape_of(result)
  return reshaped(
    result,
    extend(concat(slice(shape, 0, place - 1), joint), slice(shape, place)),
    is_linked
  )
end

return {
  strides_of = strides_of,
  offsets_in = offsets_in,
  gathered = gathered,
  transposed = transposed,
  flattened = flattened,
  nested = nested,
  reshaped = reshaped,
  from_start = from_start,
  mask_offsets = mask_offsets,
  joint_offsets = joint_offsets,
  key_offsets = key_offsets,
  indexed = indexed,
  selected = selected,
}

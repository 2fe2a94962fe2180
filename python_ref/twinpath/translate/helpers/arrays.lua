-- numpy's arrays, as nested lists: their shapes, and the rows that a loop over several walks.

local TAGS = require("dicts").TAGS
local concat = require("lists").concat
local extend = require("lists").extend
local filled = require("lists").filled

-- numpy makes floats of an empty list, whatever it was meant to hold. A shape says so with
-- `is_of_floats`, and hands that on to those that are made from it.
local function inherit(shape, source)
  return source.is_of_floats and setmetatable(shape, { __index = { is_of_floats = true } }) or shape
end

-- The length of each axis. An array whose lists do not show that has it as `shape`.
local function shape_of(array)
  local shape = {}
  while type(array) == "table" do
    if array.shape then
      return inherit(concat(shape, array.shape), array.shape)
    end
    shape[#shape + 1] = #array
    array = array[1]
  end
  return shape
end

local function rank_of(array)
  if type(array) ~= "table" then
    return 0
  end
  return array.shape and #array.shape or 1 + rank_of(array[1])
end

-- The length of one axis, which counts from 1.
local function length_along(array, axis)
  if array.shape then
    return array.shape[axis] or error("IndexError: the array has no such axis", 0)
  end
  return axis == 1 and #array or length_along(array[1] or array, axis - 1)
end

local function item_count(shape)
  local count = 1
  for _, size in ipairs(shape) do
    count = count * size
  end
  return count
end

local function is_same_shape(shape, other)
  return table.concat(shape, " ") == table.concat(other, " ")
end

local function shape_error(shape, other)
  local shapes = "(" .. table.concat(shape, ", ") .. ") and (" .. table.concat(other, ", ") .. ")"
  error("ValueError: the shapes " .. shapes .. " do not go together", 0)
end

-- An axis as Python gives it, counted from 1.
local function axis_number(axis, rank)
  if axis < -rank or axis >= rank then
    error("ValueError: the array has no axis " .. axis, 0)
  end
  return axis % rank + 1
end

-- An array with no items has no rows to measure, so it is told its shape, and so are its parts.
local function with_shape(array, shape)
  local is_empty = item_count(shape) == 0
  if is_empty or shape.is_of_floats then
    setmetatable(array, { __index = { shape = shape } })
  end
  for i = 1, is_empty and shape[1] or 0 do
    with_shape(array[i], { shape[2], shape[3] })
  end
  return array
end

-- An array of this shape, with `item` in every place. With no item, its rows are left empty.
local function new_array(shape, item)
  local array = {}
  if shape[1] < 0 or shape[#shape] < 0 then
    error("ValueError: negative dimensions are not allowed", 0)
  elseif #shape > 3 then
    error("NotTranslated: an array with more than three axes", 0)
  elseif #shape > 1 then
    local inner = { shape[2], shape[3] }
    for i = 1, shape[1] do
      array[i] = new_array(inner, item)
    end
  elseif item ~= nil then
    for j = 1, shape[1] do
      array[j] = item
    end
  end
  return with_shape(array, shape)
end

-- The same for floats. LuaJIT keeps 0.0 as an integer, which slows a loop that later meets floats,
-- but it never keeps a quotient as one.
local function float_array(shape, item)
  return new_array(shape, item / 1)
end

-- The innermost lists of an array that has `rank` axes, in order.
local function all_rows(array, rank)
  if rank < 3 then
    return rank == 1 and { array } or array
  end
  local rows = {}
  for _, layer in ipairs(array) do
    extend(rows, layer)
  end
  return rows
end

-- An array to fill, and its rows. A `spare` one will do, if it has that shape.
local function blank_array(shape, spare)
  local fits = spare and is_same_shape(shape_of(spare), shape)
  local array = fits and spare or new_array(shape)
  return array, all_rows(array, #shape)
end

-- The shape that these arrays broadcast to: an axis that is missing, or 1 long, fits any other.
local function common_shape(first, ...)
  local shape = shape_of(first)
  for _, array in ipairs({ ... }) do
    local other = shape_of(array)
    if #other > #shape then
      shape, other = other, shape
    end
    inherit(shape, other)
    for axis, size in ipairs(other) do
      local place = axis + #shape - #other
      if shape[place] == 1 then
        shape[place] = size
      elseif size ~= 1 and size ~= shape[place] then
        shape_error(shape, other)
      end
    end
  end
  return shape
end

-- The shape of an array that is to be set from these others.
local function target_shape(target, ...)
  local shape, whole = shape_of(target), common_shape(target, ...)
  for axis, size in ipairs(whole) do
    if size ~= (shape[axis + #shape - #whole] or 1) then
      shape_error(shape, whole)
    end
  end
  return shape
end

-- The shape of an array whose items a mask chooses. The mask is made from these others.
local function masked_shape(target, ...)
  local shape = shape_of(target)
  if not is_same_shape(shape, common_shape(...)) then
    error("IndexError: the mask does not have the shape of the array", 0)
  end
  return shape
end

-- For each row of an array of this shape, the row of `array` that goes with it.
local function outer_rows(array, shape)
  local own, parts = shape_of(array), { array.rows or array }
  for _ = 1, #own - #shape do
    parts[1] = parts[1][1]
  end
  for axis = 1, #shape - 1 do
    local size, inner, count = own[axis + #own - #shape], {}, 0
    for _, part in ipairs(parts) do
      for i = 1, shape[axis] do
        inner[count + i] = size and part[math.min(i, size)] or part
      end
      count = count + shape[axis]
    end
    parts = inner
  end
  return parts
end

-- A row that has `size` items: this one, or its only item over and over.
local function stretched(row, size)
  if #row == size then
    return row
  elseif #row ~= 1 then
    shape_error({ #row }, { size })
  end
  return filled(row[1], size)
end

-- The length that rows broadcast to.
local function common_length(row, other, ...)
  return #row == 1 and other and common_length(other, ...) or #row
end

-- The rows of an array, broadcast to a shape.
local function rows_of(array, shape)
  local rows, own, width = outer_rows(array, shape), shape_of(array), shape[#shape]
  if own[#own] ~= width then
    for i, row in ipairs(rows) do
      rows[i] = filled(row[1], width)
    end
  end
  return rows
end

-- Nested lists that are to be an array must be of one length at each depth.
local function rectangular(lists, has_no_dtype)
  local shape = shape_of(lists)
  local function check(part, axis)
    if type(part) ~= "table" or length_along(part, 1) ~= shape[axis] then
      error("ValueError: the lists are not all of one length, so they make no array", 0)
    end
    for i = 1, axis < #shape and shape[axis] or 0 do
      check(part[i], axis + 1)
    end
  end
  check(lists, 1)
  if item_count(shape) > 0 then
    return lists
  end
  return new_array(inherit(shape, { is_of_floats = has_no_dtype }))
end

-- For a result whose dtype follows only these arrays'.
local function take_dtype_from(shape, ...)
  setmetatable(shape, nil)
  for _, array in ipairs({ ... }) do
    inherit(shape, shape_of(array))
  end
end

-- For an operator that takes no floats, or for an index.
local function refuse_floats(array)
  if shape_of(array).is_of_floats then
    error("TypeError: an array that is made from an empty list is of floats", 0)
  end
end

-- Whether no item has a fraction.
local function is_all_whole(array)
  for _, part in ipairs(array) do
    if
      type(part) == "table" and not is_all_whole(part) or type(part) == "number" and part % 1 ~= 0
    then
      return false
    end
  end
  return true
end

-- An array and its rows are given their dtype, where the Lua has to ask for that.
local function with_dtype(array, dtype)
  if type(array) == "table" then
    TAGS[array] = dtype
    for i = 1, type(array[1]) == "table" and #array or 0 do
      with_dtype(array[i], dtype)
    end
  end
  return array
end

-- Lists from the game are an array of this dtype, unless they hold booleans or are known already.
local function given_dtype(array, dtype)
  local first = array
  while type(first) == "table" do
    first = first[1]
  end
  if not TAGS[array] then
    with_dtype(array, type(first) == "boolean" and "bool" or dtype)
  end
end

local function given_dtypes(arrays, dtype)
  for _, array in pairs(arrays or {}) do
    given_dtype(array, dtype)
  end
end

-- The Lua is written only for arrays that are nested from `least` to `most` deep.
local function check_rank(array, name, least, most)
  local rank = rank_of(array)
  if array and (rank < least or rank > most) and #array > 0 then
    error(
      "TypeError: " .. name .. " has " .. rank .. " axes, which the Python's hint does not say",
      0
    )
  end
end

return {
  inherit = inherit,
  shape_of = shape_of,
  rank_of = rank_of,
  length_along = length_along,
  item_count = item_count,
  is_same_shape = is_same_shape,
  shape_error = shape_error,
  axis_number = axis_number,
  with_shape = with_shape,
  new_array = new_array,
  float_array = float_array,
  all_rows = all_rows,
  blank_array = blank_array,
  common_shape = common_shape,
  target_shape = target_shape,
  masked_shape = masked_shape,
  outer_rows = outer_rows,
  stretched = stretched,
  common_length = common_length,
  rows_of = rows_of,
  rectangular = rectangular,
  take_dtype_from = take_dtype_from,
  refuse_floats = refuse_floats,
  is_all_whole = is_all_whole,
  with_dtype = with_dtype,
  given_dtype = given_dtype,
  given_dtypes = given_dtypes,
  check_rank = check_rank,
}

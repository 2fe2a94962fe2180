-- Views of numpy's arrays: slices, transposes and the like, which share their items.

local axis_number = require("arrays").axis_number
local blank_array = require("arrays").blank_array
local inherit = require("arrays").inherit
local new_array = require("arrays").new_array
local outer_rows = require("arrays").outer_rows
local shape_of = require("arrays").shape_of
local stretched = require("arrays").stretched
local with_shape = require("arrays").with_shape
local clone = require("dicts").clone
local natural = require("integers").natural
local copy = require("lists").copy
local slice = require("lists").slice
local span = require("lists").span
local stride = require("lists").stride

-- A window is a view that a loop reads with no copy: `rows` are the array's own, `picks` are the
-- places in them that it shows, and `shape` is its own. Beyond them it shows `padding`.
local function window_of(array)
  return array.rows and array or { rows = array, shape = shape_of(array) }
end

-- What nested lists have at some places of one axis, and `blank` where they have nothing.
local function pick(lists, axis, picks, blank)
  local result = {}
  for i = 1, axis == 1 and #picks or #lists do
    result[i] = axis > 1 and pick(lists[i], axis - 1, picks, blank) or lists[picks[i]] or blank
  end
  return result
end

-- A window on some places of one axis.
local function picked(view, axis, picks)
  local shape = inherit(copy(view.shape), view.shape)
  local result = { rows = view.rows, picks = view.picks, shape = shape, padding = view.padding }
  shape[axis] = #picks
  if axis < #shape then
    local blank = view.padding ~= nil and new_array(slice(shape, axis))
    result.rows = pick(view.rows, axis, picks, blank)
  else
    result.picks = view.picks and pick(view.picks, 1, picks, 0) or picks
  end
  return result
end

-- The places, from 1, that a slice such as { start = 1, stop = -1 } takes of an axis.
local function places_in(size, cut)
  local first, last = span(size, cut.start, cut.stop, cut.step)
  local places, count = {}, 0
  for place = first, last, stride(cut.step, size) do
    count = count + 1
    places[count] = place
  end
  return places
end

-- Python's array[start:stop:step, ...], as a window.
local function sliced(array, ...)
  local view = window_of(array)
  for axis, cut in ipairs({ ... }) do
    if axis > #view.shape then
      error("IndexError: too many indices for array", 0)
    elseif next(cut) then
      view = picked(view, axis, places_in(view.shape[axis], cut))
    end
  end
  return view
end

-- A window with `count` places along an axis. `source` gives the index that each index shows.
local function remapped(view, axis, count, source)
  local picks = {}
  for i = 1, natural(count) do
    picks[i] = source(i - 1) + 1
  end
  return picked(view, axis, picks)
end

-- numpy.roll along one axis, as a window.
local function rolled(array, shift, axis)
  local view = window_of(array)
  axis = axis_number(axis, #view.shape)
  local size, picks = view.shape[axis], {}
  for i = 1, size do
    picks[i] = (i - 1 - shift % size) % size + 1
  end
  return picked(view, axis, picks)
end

-- numpy.flip, as a window. With no axis, it flips them all.
local function flipped(array, axis)
  local view = window_of(array)
  local only = axis and axis_number(axis, #view.shape)
  for each = only or 1, only or #view.shape do
    view = picked(view, each, places_in(view.shape[each], { step = -1 }))
  end
  return view
end

-- numpy.repeat along one axis, as a window.
local function repeated_along(array, times, axis)
  local view = window_of(array)
  axis = axis_number(axis, #view.shape)
  return remapped(view, axis, view.shape[axis] * natural(times), function(index)
    return math.floor(index / times)
  end)
end

-- numpy.tile, as a window. `times` is for the last axes.
local function tiled(array, times)
  local view = window_of(array)
  for place, count in ipairs(times) do
    local axis = place + #view.shape - #times
    local size = view.shape[axis]
    view = remapped(view, axis, size * natural(count), function(index)
      return index % size
    end)
  end
  return view
end

-- The rows of a window, broadcast to a shape, and the place in them of each of its items.
local function window_rows(array, shape)
  local own, width = shape_of(array), shape[#shape]
  local picks = array.picks or places_in(own[#own], {})
  return outer_rows(array, shape), stretched(picks, width)
end

-- A new array with the items of an array, or of a window.
local function copied(array)
  local shape = shape_of(array)
  local result, rows = blank_array(shape)
  local picks, padding = array.picks, array.padding
  for i, source in ipairs(outer_rows(array, shape)) do
    local row = rows[i]
    for j = 1, shape[#shape] do
      local item = source[picks and picks[j] or j]
      if item == nil then
        item = padding
      end
      row[j] = item
    end
  end
  return result
end

-- A new array of this shape, with the items of one that broadcasts to it.
local function broadcast_copy(array, shape)
  local result, rows = blank_array(shape)
  local sources, picks = window_rows(array.padding == nil and array or copied(array), shape)
  for i, row in ipairs(rows) do
    for j = 1, #picks do
      row[j] = sources[i][picks[j]]
    end
  end
  return result
end

-- A window that has whole rows is an array as it stands.
local function whole_rows(view)
  return view.rows and with_shape(view.rows, view.shape) or view
end

-- A row whose items are in another array. `locate` gives the row that has one, and its place there.
local function linked_row(view, locate)
  local row = { __name = "view" }
  function row.__index(_, key)
    if type(key) == "string" then
      return view[key]
    elseif key >= 1 and key <= view.shape[1] then
      local source, place = locate(key)
      return source[place]
    end
  end
  function row.__newindex(_, key, item)
    local source, place = locate(key)
    source[place] = item
  end
  return setmetatable({}, row)
end

-- A window as an array that shows every change to the other, and passes its own on.
local function linked(array)
  local view = window_of(array)
  if #view.shape == 1 then
    return linked_row(view, function(j)
      return view.rows, view.picks and view.picks[j] or j
    end)
  end
  local result, inner = {}, { view.shape[2], view.shape[3] }
  for i = 1, view.shape[1] do
    result[i] = linked({ rows = view.rows[i], shape = inner, picks = view.picks })
  end
  return setmetatable(result, { __index = view })
end

-- Results for the game, with a plain list in place of each row that is linked to another array.
local function unlinked(value, ...)
  local class = type(value) == "table" and getmetatable(value)
  if type(value) == "function" then
    local inner = value
    value = function(...)
      return unlinked(inner(...))
    end
  elseif class and class.__name == "view" then
    value = copied(value)
  elseif type(value) == "table" and not (class and class.__index == class) then
    local own = value
    for key, part in pairs(own) do
      local plain = type(part) == "table" and unlinked(part)
      if plain and not rawequal(plain, part) then
        value = value == own and clone(own) or value
        value[key] = plain
      end
    end
  end
  if select("#", ...) == 0 then
    return value
  end
  return value, unlinked(...)
end

return {
  window_of = window_of,
  pick = pick,
  picked = picked,
  places_in = places_in,
  sliced = sliced,
  remapped = remapped,
  rolled = rolled,
  flipped = flipped,
  repeated_along = repeated_along,
  tiled = tiled,
  window_rows = window_rows,
  copied = copied,
  broadcast_copy = broadcast_copy,
  whole_rows = whole_rows,
  linked_row = linked_row,
  linked = linked,
  unlinked = unlinked,
}

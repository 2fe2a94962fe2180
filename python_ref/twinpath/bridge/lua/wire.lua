-- Values as text, to and from wire.py. A port may change the methods of strings, so none is used.
local concat, find, format, gsub, sub =
  table.concat, string.find, string.format, string.gsub, string.sub
local next, rawget, tonumber, type, HUGE = next, rawget, tonumber, type, math.huge
local unpack, math_type = table.unpack or unpack, math.type
local MAX_DEPTH = 100
local WORDS = { t = true, f = false, inf = HUGE, ["-inf"] = -HUGE, nan = 0 / 0 }
local KEYS = { number = true, string = true, boolean = true }

-- What is more than plain data is left to whoever sets these.
local wire = {
  revive = {}, -- by tag: a function of `read`, which gives the next value, and the head
  special = nil, -- a function of a value and its type, which may give a list: a tag, and parts
}

function wire.decode(text)
  local at = 1
  local function read()
    local _, stop, tag, head = find(text, "^(.)([^;]*);", at)
    at = stop + 1
    if tag == "#" then
      return WORDS[head] or tonumber(head)
    elseif tag == "$" then
      at = at + tonumber(head)
      return sub(text, stop + 1, at - 1)
    elseif tag == "[" then
      local list = {}
      for i = 1, tonumber(head) do
        list[i] = read()
      end
      return list
    elseif tag == "{" then
      local made = {}
      for _ = 1, tonumber(head) do
        local key = read()
        made[key] = read()
      end
      return made
    elseif wire.revive[tag] then
      return wire.revive[tag](read, head)
    end
    return WORDS[tag]
  end
  local values, count = {}, 0
  while at <= #text do
    count = count + 1
    values[count] = read()
  end
  return unpack(values, 1, count)
end

local function number(value)
  if value ~= value then
    return "NaN"
  elseif value == HUGE or value == -HUGE then
    return value > 0 and "Infinity" or "-Infinity"
  elseif value % 1 ~= 0 or value >= 2 ^ 63 or value < -2 ^ 63 then
    return format("%.17g", value)
  elseif math_type then
    return format(math_type(value) == "integer" and "%d" or "%.1f", value)
  end
  return format("%.0f", value)
end

local function quoted(text)
  return '"' .. (find(text, '["\\]') and gsub(text, '["\\]', "\\%0") or text) .. '"'
end

-- Text that `encode` passes through as it is.
local sealed = setmetatable({}, { __mode = "k" })
local out, size, inside, special

local function refuse(reason)
  error({ unconvertible = reason }, 0)
end

local put

-- Every value is followed by a comma, and `closing` takes the place of the last one.
local function put_list(list, count, depth, opening, closing)
  size = size + 1
  out[size] = opening
  for i = 1, count do
    put(rawget(list, i), depth)
  end
  size = size + (count == 0 and 1 or 0)
  out[size] = closing
end

local function put_tagged(parts, depth)
  put_list(parts, #parts, depth, '{"\\ud800":[', "]}")
end

local function put_table(subject, depth)
  if depth > MAX_DEPTH then
    for i = 1, MAX_DEPTH do
      if rawequal(inside[i], subject) then
        refuse("is cyclic: a table contains itself")
      end
    end
    refuse("is nested more than " .. MAX_DEPTH .. " deep")
  end
  inside[depth] = subject
  local count, texts, is_list = 0, 0, true
  for key in next, subject do
    count = count + 1
    if key ~= count then
      is_list, texts = false, texts + (type(key) == "string" and 1 or 0)
    end
  end
  if is_list then
    put_list(subject, count, depth, "[", "]")
  elseif texts == count then
    size = size + 1
    out[size] = "{"
    for key, item in next, subject do
      out[size + 1], size = quoted(key) .. ":", size + 1
      put(item, depth)
    end
    out[size] = "}"
  else
    local parts = { "table" }
    for key, item in next, subject do
      if not KEYS[type(key)] then
        refuse("has a key or set member that is not a number, string or boolean")
      end
      parts[#parts + 1], parts[#parts + 2] = key, item
    end
    put_tagged(parts, depth)
  end
end

function put(value, depth)
  local kind, text = type(value), nil
  if kind == "number" then
    text = value % 1 == 0 and value < 1e14 and value > -1e14 and value or number(value)
  elseif kind == "string" then
    text = quoted(value)
  elseif kind == "boolean" or kind == "nil" then
    text = value == nil and "null" or value and "true" or "false"
  elseif sealed[value] then
    text = value[1]
  else
    local parts = special and special(value, kind)
    if parts then
      put_tagged(parts, depth)
    elseif kind == "table" then
      put_table(value, depth + 1)
    else
      refuse("holds a " .. kind .. ", which cannot be compared")
    end
  end
  if text then
    out[size + 1], size = text, size + 1
  end
  out[size + 1], size = ",", size + 1
end

local function encoded(values, count, own_special)
  out, size, inside, special = {}, 0, {}, own_special or wire.special
  put_list(values, count, 0, "[", "]")
  local text = concat(out)
  out, inside = nil, nil
  return text
end

function wire.encode(...)
  return encoded({ ... }, select("#", ...))
end

-- A list of values as they are now, to be sent later. It raises if one is not plain data.
-- `own_special` serves in place of wire.special.
function wire.snapshot(values, count, own_special)
  local holder = { encoded(values, count, own_special) }
  sealed[holder] = true
  return holder
end

return wire

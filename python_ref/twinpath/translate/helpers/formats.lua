-- Values as text.

local ord = require("characters").ord
local copysign = require("numbers").copysign

-- Python's str(n) for a whole number. Lua's own may give "2.0" or "1e+15", and its "%d" has only
-- 32 bits on some hosts. Adding 0 turns -0 into 0.
local function int_text(n)
  return string.format("%.0f", n + 0)
end

-- Python's "%.2f", for any number of places. Some engines take an exact half up, and not to even.
local function fixed(x, places)
  if x ~= x or math.abs(x) == math.huge then
    return x ~= x and "nan" or x > 0 and "inf" or "-inf"
  elseif math.abs(x) < 10 ^ -(places + 2) then
    x = x * 0.0 -- LuaJIT can give a tiny number wrong digits
  elseif math.abs(x) * 2 ^ (places + 1) % 2 == 1 then
    local shorter = string.format("%." .. int_text(places + 1) .. "f", x):gsub("%.?5$", "")
    if shorter:find("[02468]$") then
      return shorter
    end
  end
  return string.format("%." .. int_text(places) .. "f", x)
end

-- Python's "%.2e" or "%.2g".
local function scientific(x, format)
  return (x ~= x or math.abs(x) == math.huge) and fixed(x, 0) or string.format(format, x)
end

-- A float as "%e" gives it with so many places, or one unit above that, if either reads back as it.
-- At a power of two the floats below lie closer, so the nearest digits may not be the ones.
local function read_back(x, places)
  local text = string.format("%." .. places .. "e", x)
  local above = text:gsub("[0-8]%f[e]", function(digit)
    return string.char(digit:byte() + 1)
  end)
  return tonumber(text) == x and text or tonumber(above) == x and above
end

-- Python's str(x) for a float: the fewest digits that read back as the same number.
local function float_text(x)
  if x ~= x or math.abs(x) == math.huge then
    return fixed(x, 0)
  end
  local places, text = -1, false
  while not text do
    places = places + 1
    text = read_back(x * 1.0, places)
  end
  local exponent = tonumber(text:match("e(.*)"))
  return (exponent < -4 or exponent > 15) and text or fixed(x, math.max(1, places - exponent))
end

-- The text of a number that is an int if it is whole.
local function number_text(x)
  return x % 1 == 0 and math.abs(x) <= 2 ^ 53 and int_text(x) or float_text(x)
end

-- Python's round(x, places), which goes by the exact value of x, and takes a half to even.
local function round_to(x, places)
  if x ~= x or math.abs(x) == math.huge then
    return x
  elseif places > 98 then
    return x
  elseif places >= 0 then
    return copysign(tonumber(fixed(x, places)), x)
  elseif places < -308 then
    return x * 0
  end
  local unit = 10 ^ -places
  local rest = math.fmod(math.abs(x), unit)
  local low = math.abs(x) - rest
  local is_up = 2 * rest > unit or (2 * rest == unit and low / unit % 2 == 1)
  return copysign(is_up and low + unit or low, x)
end

-- A whole number in a base up to 16, with `prefix` after any minus sign.
local function in_base(n, base, prefix)
  local digits, rest = "", math.abs(n)
  repeat
    local digit = rest % base + 1
    digits, rest = ("0123456789abcdef"):sub(digit, digit) .. digits, math.floor(rest / base)
  until rest == 0 or rest == math.huge
  return (n < 0 and "-" or "") .. (prefix or "") .. digits
end

-- A number's text, with a separator between the thousands.
local function grouped(text, separator)
  local sign, digits, rest = text:match("^(%-?)(%d*)(.*)$")
  return sign
    .. digits:reverse():gsub("%d%d%d", "%0" .. separator):reverse():gsub("^%D", "")
    .. rest
end

-- A number's text that has separators, with zeros and more separators in front to fill a width.
local function zero_grouped(text, width, separator)
  local sign, digits, rest = text:match("^([-+ ]?)([%d,_]*)(.*)$")
  local bare = digits:gsub("%D", "")
  while #sign + #digits + #rest < width do
    bare = "0" .. bare
    digits = rest:find("^[inIN]") and bare or grouped(bare, separator)
  end
  return sign .. digits .. rest
end

-- A number's text, with `sign` in front unless it is negative.
local function signed(text, sign)
  return text:sub(1, 1) == "-" and text or sign .. text
end

-- What text lacks of a width, in characters.
local function shortfall(text, width)
  return math.max(0, width - #text:gsub("[\128-\191]", ""))
end

-- A width in bytes, as the functions that count characters need it.
local function width_in_bytes(data, width)
  return width - select(2, data:gsub("[\128-\191]", ""))
end

local function ljust(text, width, fill)
  return text .. (fill or " "):rep(shortfall(text, width))
end

local function rjust(text, width, fill)
  return (fill or " "):rep(shortfall(text, width)) .. text
end

-- A format's ^, which puts an odd space on the right.
local function centred(text, width, fill)
  return ljust((fill or " "):rep(math.floor(shortfall(text, width) / 2)) .. text, width, fill)
end

-- Python's text.center(width), which puts an odd space on the left if the width is odd.
local function center(text, width, fill)
  local left = math.floor((shortfall(text, width) + width % 2) / 2)
  return ljust((fill or " "):rep(left) .. text, width, fill)
end

-- Pads a number after its sign, or after what the pattern `head` matches.
local function zfill(text, width, fill, head)
  local sign = text:match(head or "^[+-]?")
  return sign .. (fill or "0"):rep(shortfall(text, width)) .. text:sub(#sign + 1)
end

-- Python's repr(text). Beyond ASCII, what `is_shown` rejects is escaped too.
local function quoted(text, is_shown)
  local mark = text:find("'", 1, true) and not text:find('"', 1, true) and '"' or "'"
  local escapes = { ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
  escapes[mark] = "\\" .. mark
  local inside = text:gsub(".[\128-\191]*", function(character)
    local code = ord(character)
    if code < 32 or code == 127 or (code > 127 and is_shown and not is_shown(character)) then
      local form = code < 256 and "\\x%02x" or code < 65536 and "\\u%04x" or "\\U%08x"
      return escapes[character] or form:format(code)
    end
    return escapes[character]
  end)
  return mark .. inside .. mark
end

-- A value whose type is not fully known, as near to how Python would show it as Lua can tell.
local function shown(value, is_repr, depth)
  if type(value) == "number" then
    return number_text(value)
  elseif type(value) == "string" then
    return is_repr and "'" .. value .. "'" or value
  elseif type(value) ~= "table" or (getmetatable(value) or {}).__tostring or depth == 3 then
    return value == nil and "None"
      or value == true and "True"
      or value and tostring(value)
      or "False"
  end
  local parts = {}
  for i = 1, #value do
    parts[i] = shown(value[i], true, (depth or 0) + 1)
  end
  return #parts == 0 and next(value) ~= nil and "{...}" or "[" .. table.concat(parts, ", ") .. "]"
end

return {
  int_text = int_text,
  fixed = fixed,
  scientific = scientific,
  read_back = read_back,
  float_text = float_text,
  number_text = number_text,
  round_to = round_to,
  in_base = in_base,
  grouped = grouped,
  zero_grouped = zero_grouped,
  signed = signed,
  shortfall = shortfall,
  width_in_bytes = width_in_bytes,
  ljust = ljust,
  rjust = rjust,
  centred = centred,
  center = center,
  zfill = zfill,
  quoted = quoted,
  shown = shown,
}

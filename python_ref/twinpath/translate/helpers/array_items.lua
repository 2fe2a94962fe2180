-- The numbers in numpy's arrays, where they are unlike Python's.

local copysign = require("numbers").copysign
local float_floordiv = require("numbers").float_floordiv
local float_mod = require("numbers").float_mod
local round = require("numbers").round
local truncate = require("numbers").truncate
local wide_add = require("wide").wide_add
local wide_lshift = require("wide").wide_lshift
local wide_mod = require("wide").wide_mod
local wide_sub = require("wide").wide_sub

local square_root = math.sqrt

local float_max = math.max

local float_min = math.min

-- A whole number of Python's that is to be of a type which holds only those from `low` to `high`.
local function held(n, low, high, complaint)
  if n < low or n > high then
    error(complaint or "OverflowError: Python integer " .. n .. " is out of bounds", 0)
  end
  return n
end

-- The int64 with the same low 64 bits.
local function wide_int64(n)
  if type(n) == "number" then
    return n
  end
  local half = wide_lshift(1, 63)
  return wide_sub(wide_mod(wide_add(n, half), wide_lshift(1, 64)), half)
end

-- How far numpy shifts: any count outside 0 to 64 shifts every bit out.
local function shift_count(n)
  return (n < 0 or n > 64) and 64 or n
end

-- A float as numpy's astype makes it whole. What NaN and infinity become is not defined.
local function whole_part(x)
  return x - x ~= 0 and 0 or truncate(x)
end

-- The nearest float32, by Veltkamp's splitting. The smallest ones are all 2^-149 apart.
local function single(x)
  if x < 2 ^ -126 and x > -2 ^ -126 then
    return copysign(round(x * 2 ^ 149) * 2 ^ -149, x)
  elseif x >= 2 ^ 128 - 2 ^ 103 or x <= 2 ^ 103 - 2 ^ 128 then
    return x * math.huge
  end
  local scaled = x * 536870913.0
  return scaled - (scaled - x)
end

-- numpy.floor, which gives a float.
local function float_floor(x)
  return x == 0 and x or math.floor(x) + 0.0
end

-- numpy.rint, which takes a half to the even side.
local function rint(x)
  return math.abs(x) < 2 ^ 52 and copysign(round(x), x) or x
end

-- numpy's % for floats, which raises no error.
local function array_mod(a, b)
  return b == 0 and 0 / 0 or float_mod(a + 0.0, b)
end

-- numpy's // for floats, which raises no error.
local function array_floordiv(a, b)
  return b == 0 and a / b or float_floordiv(a + 0.0, b)
end

-- The same for float32s, where each step is rounded.
local function single_floordiv(a, b)
  if b == 0 then
    return a / b
  end
  local rest = math.fmod(a + 0.0, b)
  local quotient = single(single(a - rest) / b)
  if rest ~= 0 and (rest < 0) ~= (b < 0) then
    quotient = single(quotient - 1)
  end
  local whole = float_floor(quotient)
  return quotient == 0 and copysign(0.0, a / b) or quotient - whole > 0.5 and whole + 1 or whole
end

-- numpy's ** where one exponent is for all the items. It has short cuts for a few.
local function array_power(base, exponent)
  if exponent == 2 then
    return base * base
  elseif exponent == 0.5 then
    return math.sqrt(base)
  end
  return exponent == -1 and 1 / base or base ^ tonumber(exponent)
end

return {
  square_root = square_root,
  float_max = float_max,
  float_min = float_min,
  held = held,
  wide_int64 = wide_int64,
  shift_count = shift_count,
  whole_part = whole_part,
  single = single,
  float_floor = float_floor,
  rint = rint,
  array_mod = array_mod,
  array_floordiv = array_floordiv,
  single_floordiv = single_floordiv,
  array_power = array_power,
}

-- The spread of some numbers. Python works it out in exact fractions, and rounds only once.

local finite = require("numbers").finite
local wide_add = require("wide").wide_add
local wide_bit_length = require("wide").wide_bit_length
local wide_divide = require("wide").wide_divide
local wide_floordiv = require("wide").wide_floordiv
local wide_isqrt = require("wide").wide_isqrt
local wide_lshift = require("wide").wide_lshift
local wide_mul = require("wide").wide_mul
local wide_sub = require("wide").wide_sub

-- A number as a whole number and the power of two to divide that by.
local function binary_fraction(x)
  local shift = 0
  while finite(x) % 1 ~= 0 do
    x, shift = x * 2, shift + 1
  end
  while math.abs(x) > 2 ^ 53 do
    x, shift = x / 2, shift - 1
  end
  return math.floor(x), shift
end

-- The variance as a numerator and a denominator. `lost` is 1 for a sample, and else 0.
local function exact_variance(values, lost)
  local size, scale, total, squares = #values, 0, 0, 0
  if size <= lost then
    error("StatisticsError: too few data points", 0)
  end
  for _, x in ipairs(values) do
    scale = math.max(scale, (select(2, binary_fraction(x))))
  end
  for _, x in ipairs(values) do
    local whole, shift = binary_fraction(x)
    whole = wide_lshift(whole, scale - shift)
    total, squares = wide_add(total, whole), wide_add(squares, wide_mul(whole, whole))
  end
  local above = wide_sub(wide_mul(size, squares), wide_mul(total, total))
  return above, wide_lshift(size * (size - lost), 2 * scale)
end

-- Python's statistics.variance and pvariance.
local function variance(values, lost)
  return wide_divide(exact_variance(values, lost))
end

-- Python's statistics.stdev and pstdev. The root gets spare bits, and a last one for any remainder.
local function deviation(values, lost)
  local above, below = exact_variance(values, lost)
  local spare = math.max(60 - math.floor((wide_bit_length(above) - wide_bit_length(below)) / 2), 0)
  above = wide_lshift(above, 2 * spare)
  local root = wide_isqrt(wide_floordiv(above, below))
  local rest = wide_mul(wide_mul(root, root), below) == above and 0 or 1
  return wide_divide(wide_add(wide_mul(root, 2), rest), wide_lshift(2, spare))
end

return {
  binary_fraction = binary_fraction,
  exact_variance = exact_variance,
  variance = variance,
  deviation = deviation,
}

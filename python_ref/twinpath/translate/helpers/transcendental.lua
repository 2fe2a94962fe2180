-- Functions that Python takes from the C library and that Lua lacks. Their last digits may differ.

local exp = require("numbers").exp
local log = require("numbers").log

-- The rounding of 1 + x cancels out in the quotient (Goldberg, 1991).
local function log1p(x)
  local rounded = 1 + x
  if rounded == 1 or rounded == math.huge then
    return x + 0.0
  end
  return log(rounded) * (x / (rounded - 1))
end

local function expm1(x)
  local grown = exp(x)
  if grown == 1 then
    return x + 0.0
  end
  return math.abs(x) > 1 and grown - 1 or (grown - 1) * (x / math.log(grown))
end

local function cosh(x)
  local half = exp(math.abs(x) / 2)
  return math.abs(x) > 20 and half / 2 * half or (math.exp(x) + math.exp(-x)) / 2
end

local function sinh(x)
  if math.abs(x) > 20 then
    return x > 0 and cosh(x) or -cosh(x)
  end
  return (expm1(x) - expm1(-x)) / 2
end

local function tanh(x)
  if math.abs(x) > 20 then
    return x > 0 and 1.0 or -1.0
  end
  return sinh(x) / cosh(x)
end

-- By its series, for a small x.
local function near_erf(x)
  local term, total = x, x
  for n = 1, 60 do
    term = term * 2 * x * x / (2 * n + 1)
    total = total + term
  end
  return total * 2 / math.sqrt(math.pi) * math.exp(-x * x)
end

-- By its continued fraction, for a large x.
local function far_erfc(x)
  local fraction = x
  for n = 100, 1, -1 do
    fraction = x + n / 2 / fraction
  end
  return math.exp(-x * x) / math.sqrt(math.pi) / fraction
end

local function erfc(x)
  if math.abs(x) < 2 then
    return 1 - near_erf(x)
  end
  return x > 0 and far_erfc(x) or 2 - far_erfc(-x)
end

local function erf(x)
  return math.abs(x) < 2 and near_erf(x) or 1 - erfc(x)
end

return {
  log1p = log1p,
  expm1 = expm1,
  cosh = cosh,
  sinh = sinh,
  tanh = tanh,
  near_erf = near_erf,
  far_erfc = far_erfc,
  erfc = erfc,
  erf = erf,
}

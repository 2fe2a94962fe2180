-- Arithmetic, and the math module.

local pow_mod = require("integers").pow_mod

-- A divisor. Lua would divide by zero without complaint.
local function nonzero(divisor)
  if divisor == 0 then
    error("ZeroDivisionError: division by zero", 0)
  end
  return divisor
end

local function is_int(value)
  return type(value) == "number" and value % 1 == 0
end

-- A number, where true counts as 1 and false as 0.
local function as_number(value)
  if type(value) == "boolean" then
    return value and 1 or 0
  elseif type(value) ~= "number" then
    error("TypeError: expected a number, got " .. type(value), 0)
  end
  return value
end

-- Python's ==, where true is 1 and false is 0.
local function same_number(a, b)
  if type(a) == "boolean" or type(b) == "boolean" then
    return (a == true and 1 or a == false and 0 or a) == (b == true and 1 or b == false and 0 or b)
  end
  return a == b
end

-- An argument that must be a whole number.
local function as_int(value)
  if not is_int(value) then
    error("TypeError: expected a whole number, got " .. tostring(value), 0)
  end
  return value
end

-- A float that is to become a whole number.
local function finite(x)
  if x ~= x then
    error("ValueError: cannot convert float NaN to integer", 0)
  elseif math.abs(x) == math.huge then
    error("OverflowError: cannot convert float infinity to integer", 0)
  end
  return x
end

-- Python's int(x), which goes towards zero.
local function truncate(x)
  return finite(x) < 0 and 0 - math.floor(-x) or math.floor(x)
end

-- Python's round(x), which takes a half to the even side.
local function round(x)
  local low = math.floor(finite(x))
  if x - low == 0.5 then
    return low + low % 2
  end
  return x - low < 0.5 and low or low + 1
end

local function is_negative(x)
  return x < 0 or (x == 0 and 1 / x < 0)
end

local function copysign(x, sign)
  return math.abs(x) * (is_negative(sign) and -1.0 or 1.0)
end

-- Python's % for floats. Lua 5.1's loses digits.
local function float_mod(a, b)
  local rest = math.fmod(a, nonzero(b))
  if rest == 0 then
    return copysign(0, b)
  end
  return (rest < 0) ~= (b < 0) and rest + b or rest
end

-- Python's // for floats: 1 // 0.1 is 9, though 1 / 0.1 is 10.
local function float_floordiv(a, b)
  local rest = math.fmod(a, nonzero(b))
  local quotient = (a - rest) / b
  if rest ~= 0 and (rest < 0) ~= (b < 0) then
    quotient = quotient - 1
  end
  if quotient == 0 then
    return copysign(0, a / b)
  end
  local low = math.floor(quotient) + 0.0
  return quotient - low > 0.5 and low + 1 or low
end

-- Python's base ** exponent.
local function power(base, exponent)
  if base == 0 and exponent < 0 then
    error("ZeroDivisionError: 0.0 cannot be raised to a negative power", 0)
  elseif base < 0 and exponent % 1 > 0 then
    error("ValueError: math domain error", 0)
  end
  -- Luau's short cuts for a constant exponent round otherwise. It cannot see through tonumber.
  local result = base ^ tonumber(exponent)
  if math.abs(result) == math.huge and math.abs(base) + math.abs(exponent) < math.huge then
    error("OverflowError: (34, 'Numerical result out of range')", 0)
  end
  return result
end

local function exp(x)
  local result = math.exp(x)
  if result == math.huge and x < math.huge then
    error("OverflowError: math range error", 0)
  end
  return result
end

-- Python's max(a, b), which gives the first unless the second is larger.
local function larger(a, b)
  return b > a and b or a
end

-- Python's min(a, b), which gives the first unless the second is smaller.
local function smaller(a, b)
  return b < a and b or a
end

-- Python's base ** exponent % modulus, for whole numbers.
local function power_mod(base, exponent, modulus)
  if exponent < 0 then
    return float_mod(power(base, exponent), modulus)
  end
  return pow_mod(base, exponent, nonzero(modulus))
end

-- An argument that a function of `math` accepts only from `low` to `high`.
local function within(x, low, high)
  if x < low or x > (high or x) then
    error("ValueError: math domain error", 0)
  end
  return x
end

local function sqrt(x)
  if x < 0 then
    error("ValueError: math domain error", 0)
  end
  return math.sqrt(x)
end

local function log(x)
  if x <= 0 then
    error("ValueError: math domain error", 0)
  end
  return math.log(x)
end

-- Exact for a power of two, even where math.log takes no base.
local function log2(x)
  local rough = log(x) / math.log(2)
  if math.log(2 ^ 29, 2) == 29 or x == math.huge then
    return math.log(x, 2)
  end
  local nearest = math.floor(rough + 0.5)
  return nearest + math.log(x / 2 ^ nearest) / math.log(2)
end

local base_ten = math.log10 or math.log
local function log10(x)
  log(x)
  return base_ten(x, 10)
end

local atan2 = math.atan2 or math.atan

local function isclose(a, b, relative, absolute)
  local gap, size = math.abs(a - b), math.max(math.abs(a), math.abs(b))
  return a == b or (gap < math.huge and gap <= math.max((relative or 1e-9) * size, absolute or 0))
end

-- x * x, and what rounding it lost (Dekker's product).
local function exact_square(x)
  local split_off = x * 134217729.0
  local high = split_off - (split_off - x)
  local low, square = x - high, x * (x + 0.0)
  return square, high * high - square + 2 * high * low + low * low
end

-- The length of a vector. Like Python's, it rounds only once.
local function hypot(parts)
  local top, total, lost = 0, 0, 0
  for _, part in ipairs(parts) do
    top = math.max(top, math.abs(part))
  end
  if top == 0 or top == math.huge then
    return top + 0.0
  end
  local scale = top > 1e100 and 2 ^ -600 or top < 1e-100 and 2 ^ 600 or 1
  for _, part in ipairs(parts) do
    local square, rest = exact_square(part * scale)
    local big, small = math.max(total, square), math.min(total, square)
    total = big + small
    lost = lost + rest + (big - total + small)
  end
  local root = math.sqrt(total)
  local square, rest = exact_square(root)
  return (root + (total - square - rest + lost) / (2 * root)) / scale
end

-- The sum of floats with no rounding until the end (Shewchuk's partial sums).
local function fsum(values)
  local parts, size = {}, 0
  for _, value in ipairs(values) do
    local x, kept = value + 0.0, 0
    for i = 1, size do
      local y = parts[i]
      local total = x + y
      local lost = math.abs(x) < math.abs(y) and x - (total - y) or y - (total - x)
      if lost ~= 0 then
        kept = kept + 1
        parts[kept] = lost
      end
      x = total
    end
    size = kept + 1
    parts[size] = x
  end
  local total, lost = parts[size] or 0.0, 0
  while size > 1 and lost == 0 do
    size = size - 1
    local before = total
    total = before + parts[size]
    lost = parts[size] - (total - before)
  end
  local is_past_half = size > 1 and lost ~= 0 and (lost < 0) == (parts[size - 1] < 0)
  return is_past_half and total + 2 * lost - total == 2 * lost and total + 2 * lost or total
end

-- statistics.mean, which rounds only once: a first guess is put right by what it leaves over.
local function mean(values)
  if #values == 0 then
    error("StatisticsError: mean requires at least one data point", 0)
  end
  local guess, gaps = fsum(values) / #values, {}
  for i, value in ipairs(values) do
    gaps[2 * i - 1], gaps[2 * i] = value, -guess
  end
  return guess + fsum(gaps) / #values
end

-- Python's sum from 3.12 on, which keeps what each addition of floats loses (Neumaier). It does
-- not for the items whose places are in the set `plain`.
local function careful_sum(values, start, plain)
  local total, lost = start or 0, 0
  for i, x in ipairs(values) do
    local before = total
    total = before + x
    if not (plain and plain[i]) then
      lost = lost + (math.abs(before) >= math.abs(x) and before - total + x or x - total + before)
    end
  end
  return math.abs(lost) < math.huge and total + lost or total
end

return {
  nonzero = nonzero,
  is_int = is_int,
  as_number = as_number,
  same_number = same_number,
  as_int = as_int,
  finite = finite,
  truncate = truncate,
  round = round,
  is_negative = is_negative,
  copysign = copysign,
  float_mod = float_mod,
  float_floordiv = float_floordiv,
  power = power,
  exp = exp,
  larger = larger,
  smaller = smaller,
  power_mod = power_mod,
  within = within,
  sqrt = sqrt,
  log = log,
  log2 = log2,
  base_ten = base_ten,
  log10 = log10,
  atan2 = atan2,
  isclose = isclose,
  exact_square = exact_square,
  hypot = hypot,
  fsum = fsum,
  mean = mean,
  careful_sum = careful_sum,
}

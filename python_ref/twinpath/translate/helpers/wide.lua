-- Whole numbers of any size. One that a double holds is a plain number. A wide one is text such as
-- "0x9e3779b97f4a7c15n", so that it can be compared with ==, be a key, and be saved.

local random_word = require("chance").random_word
local in_base = require("formats").in_base
local int_text = require("formats").int_text
local number_text = require("formats").number_text
local bit_and = require("integers").bit_and
local bit_count = require("integers").bit_count
local bit_length = require("integers").bit_length
local bit_or = require("integers").bit_or
local bit_xor = require("integers").bit_xor
local inverse_mod = require("integers").inverse_mod
local natural = require("integers").natural
local two_to = require("integers").two_to
local as_int = require("numbers").as_int
local as_number = require("numbers").as_number
local float_floordiv = require("numbers").float_floordiv
local float_mod = require("numbers").float_mod
local power = require("numbers").power
local equal = require("order").equal
local less = require("order").less
local int_digits = require("text").int_digits

local function too_wide()
  error("OverflowError: a whole number is beyond 2^53, where Lua would round it", 0)
end

-- A whole number that was worked out as a float, since Lua 5.3's integers would wrap round.
local function exact(n)
  if n > -2 ^ 53 and n < 2 ^ 53 then
    return math.floor(n)
  end
  too_wide()
end

-- Whether a value is a whole number beyond 2^53. That is kept as text: "0x9e3779b97f4a7c15n".
local function is_wide(value)
  return type(value) == "string" and #value > 16 and value:find("^%-?0x%x+n$") ~= nil
end

-- A whole number for a place that takes only Lua's own.
local function narrow(value)
  if is_wide(value) then
    too_wide()
  end
  return value
end

-- Values that leave this file, once `check` has passed all that they hold or will give.
local function checked(check, value, ...)
  local class = type(value) == "table" and getmetatable(value)
  if type(value) == "function" then
    local inner = value
    value = function(...)
      return checked(check, inner(...))
    end
  elseif type(value) == "table" and not (class and class.__index == class) then
    for key, part in pairs(value) do
      checked(check, key)
      value[key] = checked(check, part)
    end
  elseif type(value) == "number" or check ~= exact then
    value = check(value)
  end
  if select("#", ...) == 0 then
    return value
  end
  return value, checked(check, ...)
end

-- A limb is 24 bits of a number, so the product of two fits in a double.
local LIMB = 16777216

-- A whole number's limbs, the lowest first. Each has the number's sign.
local function limbs_of(n)
  local limbs = {}
  if type(n) == "number" then
    local sign, rest = n < 0 and -1 or 1, math.abs(n)
    while rest > 0 do
      limbs[#limbs + 1], rest = sign * (rest % LIMB), math.floor(rest / LIMB)
    end
    return limbs, sign
  end
  local sign = n:sub(1, 1) == "-" and -1 or 1
  local first = sign < 0 and 4 or 3
  for last = #n - 1, first, -6 do
    limbs[#limbs + 1] = sign * tonumber(n:sub(math.max(last - 5, first), last), 16)
  end
  return limbs, sign
end

-- Brings each limb into range. What is left over is 0, or -1 for a negative number.
local function carry_through(limbs)
  local carry, i = 0, 1
  while limbs[i] or carry > 0 or carry < -1 do
    local total = (limbs[i] or 0) + carry
    limbs[i], carry, i = total % LIMB, math.floor(total / LIMB), i + 1
  end
  return carry
end

-- The number that some limbs add up to, whatever their sizes and signs.
local function from_limbs(limbs)
  local sign = carry_through(limbs) < 0 and -1 or 1
  if sign < 0 then
    for i = 1, #limbs do
      limbs[i] = -limbs[i]
    end
    limbs[#limbs + 1] = 1
    carry_through(limbs)
  end
  local size = #limbs
  while limbs[size] == 0 do
    size = size - 1
  end
  local low, high = (limbs[1] or 0) + (limbs[2] or 0) * LIMB, limbs[3] or 0
  if size <= 3 and (high < 32 or (high == 32 and low == 0)) then
    return math.floor(sign * (high * LIMB * LIMB + low))
  end
  local digits = { string.format(sign < 0 and "-0x%x" or "0x%x", limbs[size]) }
  for i = 2, size do
    digits[i] = string.format("%06x", limbs[size + 1 - i])
  end
  return table.concat(digits) .. "n"
end

-- The nearest float. Half a unit stands for all the lower limbs, so it is rounded only once.
local function wide_float(n)
  if not is_wide(n) then
    return n == 0 and 0 or n -- not -0, which a whole number never is
  end
  local limbs, sign = limbs_of(n)
  local size, rest = #limbs, 0
  for i = 1, size - 4 do
    rest = limbs[i] ~= 0 and sign / 2 or rest
  end
  local high = (limbs[size] * LIMB + limbs[size - 1]) * 2 ^ 48
  return (high + (limbs[size - 2] * LIMB + (limbs[size - 3] or 0) + rest)) * LIMB ^ (size - 4)
end

-- Whether either of two values is plainly a float, which makes the result one.
local function has_float(a, b)
  return (type(a) == "number" and (a % 1 ~= 0 or math.abs(a) > 2 ^ 53))
    or (type(b) == "number" and (b % 1 ~= 0 or math.abs(b) > 2 ^ 53))
end

-- Adds `times` one number, moved up by `shift` limbs, to another.
local function add_limbs(limbs, other, times, shift)
  local carry = 0
  for i = 1, #other do
    local total = (limbs[i + shift] or 0) + other[i] * times + carry
    limbs[i + shift], carry = total % LIMB, math.floor(total / LIMB)
  end
  limbs[#other + shift + 1] = (limbs[#other + shift + 1] or 0) + carry
  return limbs
end

-- Python's a + b, for whole numbers of any size. With a `sign` of -1, it is a - b.
local function wide_add(a, b, sign)
  sign = sign or 1
  if type(a) == "number" and type(b) == "number" and math.abs(a + sign * b) < 2 ^ 53 then
    return a + sign * b
  elseif has_float(a, b) then
    return wide_float(a) + sign * wide_float(b)
  end
  return from_limbs(add_limbs(limbs_of(a), limbs_of(b), sign, 0))
end

local function wide_sub(a, b)
  return wide_add(a, b, -1)
end

-- Python's a * b, for whole numbers of any size.
local function wide_mul(a, b)
  if type(a) == "number" and type(b) == "number" and math.abs(1.0 * a * b) < 2 ^ 53 then
    return a * b
  elseif has_float(a, b) then
    return 1.0 * wide_float(a) * wide_float(b)
  end
  local total, other = {}, limbs_of(b)
  for i, limb in ipairs((limbs_of(a))) do
    add_limbs(total, other, limb, i - 1)
  end
  return from_limbs(total)
end

-- Less than 0 if a < b, 0 if a == b, and more than 0 if a > b.
local function wide_compare(a, b)
  if a == b then
    return 0
  end
  local gap = wide_float(a) - wide_float(b)
  return (gap ~= 0 or has_float(a, b)) and gap == gap and gap or wide_float(wide_sub(a, b))
end

-- Python's <, for values that may be or hold wide numbers.
local function wide_less(a, b)
  if is_wide(a) or is_wide(b) then
    return wide_compare(a, b) < 0
  elseif type(a) == "table" and type(b) == "table" and not getmetatable(a) then
    for i = 1, math.min(a.n or #a, b.n or #b) do
      if not equal(a[i], b[i]) then
        return wide_less(a[i], b[i])
      end
    end
  end
  return less(a, b)
end

-- Python's max if `sign` is 1, and its min if that is -1.
local function wide_extreme(sign, best, ...)
  for _, n in ipairs({ ... }) do
    if sign * wide_compare(n, best) > 0 then
      best = n
    end
  end
  return best
end

local function wide_abs(n)
  return type(n) == "number" and math.abs(n) or (n:gsub("^%-", ""))
end

-- About what the limbs from `top` down come to, in units of that limb.
local function leading(limbs, top)
  local fraction = ((limbs[top - 1] or 0) + (limbs[top - 2] or 0) / LIMB) / LIMB
  return (limbs[top + 1] or 0) * LIMB + (limbs[top] or 0) + fraction
end

-- Python's divmod, by long division. Each limb is guessed from above, and then put right.
local function wide_divmod(a, b)
  local rest, divisor, quotient = limbs_of(wide_abs(a)), limbs_of(wide_abs(b)), {}
  local size, steps = #divisor, #rest - #divisor + 1
  for i = 1, steps do
    quotient[i] = 0
  end
  for i = steps, 1, -1 do
    quotient[i] = math.floor(leading(rest, size + i - 1) / leading(divisor, size) + 1e-6)
    add_limbs(rest, divisor, -quotient[i], i - 1)
    while rest[size + i] < 0 do
      quotient[i] = quotient[i] - 1
      add_limbs(rest, divisor, 1, i - 1)
    end
  end
  local whole, left = from_limbs(quotient), from_limbs(rest)
  local is_below, is_mixed = wide_float(a) < 0, (wide_float(a) < 0) ~= (wide_float(b) < 0)
  whole, left = is_mixed and wide_sub(0, whole) or whole, is_below and wide_sub(0, left) or left
  if is_mixed and left ~= 0 then
    return wide_sub(whole, 1), wide_add(left, b)
  end
  return whole, left
end

-- Python's a // b, for whole numbers of any size.
local function wide_floordiv(a, b)
  if b == 0 or has_float(a, b) then
    return float_floordiv(wide_float(a), wide_float(b))
  elseif type(a) == "number" and type(b) == "number" then
    return math.floor(a / b)
  end
  return (wide_divmod(a, b))
end

-- Python's a % b, for whole numbers of any size.
local function wide_mod(a, b)
  if b == 0 or has_float(a, b) then
    return float_mod(wide_float(a), wide_float(b))
  elseif type(a) == "number" and type(b) == "number" and math.abs(a) + math.abs(b) < 2 ^ 53 then
    return a % b
  elseif type(b) == "number" and b > 0 and b < 2 ^ 28 then
    local limbs, rest = limbs_of(a), 0
    for i = #limbs, 1, -1 do
      rest = (rest * LIMB + limbs[i]) % b
    end
    return rest
  elseif b == "0x10000000000000000n" then -- 2^64, by which most wide numbers are divided
    local limbs = limbs_of(a)
    local low = { limbs[1] or 0, limbs[2] or 0, limbs[3] or 0 }
    carry_through(low)
    return from_limbs({ low[1], low[2], low[3] % 65536 })
  end
  return (select(2, wide_divmod(a, b)))
end

-- Python's n << bits, for whole numbers of any size.
local function wide_lshift(n, bits)
  if type(n) == "number" and math.abs(n * two_to(bits)) < 2 ^ 53 then
    return math.floor(n * two_to(bits))
  end
  local moved, zeros = {}, math.floor(natural(bits) / 24)
  for i = 1, zeros do
    moved[i] = 0
  end
  return from_limbs(add_limbs(moved, limbs_of(n), two_to(bits % 24), zeros))
end

-- Python's n >> bits, for whole numbers of any size.
local function wide_rshift(n, bits)
  if type(n) == "number" then
    return math.floor(n / two_to(bits))
  end
  local moved, kept = add_limbs({}, limbs_of(n), two_to(24 - natural(bits) % 24), 0), {}
  local sign = carry_through(moved)
  for i = math.min(math.floor(bits / 24) + 2, #moved + 1), #moved do
    kept[#kept + 1] = moved[i]
  end
  kept[#kept + 1] = sign
  return from_limbs(kept)
end

-- Applies bit_and, bit_or or bit_xor to whole numbers of any size. Negatives have endless ones.
local function by_limb(combine, a, b)
  if type(a) == "number" and type(b) == "number" and math.max(a, b) < 2 ^ 53 then
    return combine(a, b)
  end
  local ours, theirs, both = limbs_of(a), limbs_of(b), {}
  local our_sign, their_sign = carry_through(ours), carry_through(theirs)
  for i = 1, math.max(#ours, #theirs) do
    both[i] = combine(ours[i] or our_sign % LIMB, theirs[i] or their_sign % LIMB)
  end
  both[#both + 1] = combine(our_sign, their_sign)
  return from_limbs(both)
end

local function wide_and(a, b)
  return by_limb(bit_and, a, b)
end

local function wide_or(a, b)
  return by_limb(bit_or, a, b)
end

local function wide_xor(a, b)
  return by_limb(bit_xor, a, b)
end

local function wide_bit_length(n)
  local limbs = limbs_of(n)
  return #limbs > 0 and 24 * (#limbs - 1) + bit_length(limbs[#limbs]) or 0
end

local function wide_bit_count(n)
  local ones = 0
  for _, limb in ipairs((limbs_of(n))) do
    ones = ones + bit_count(limb)
  end
  return ones
end

-- Python's a / b. The quotient gets more bits than a float has, and a last one for any remainder.
local function wide_divide(a, b)
  if has_float(a, b) or a == 0 or (type(a) == "number" and type(b) == "number") then
    return wide_float(a) / wide_float(b)
  end
  local shift = 56 - wide_bit_length(a) + wide_bit_length(b)
  local top = wide_lshift(wide_abs(a), math.max(shift, 0))
  local whole, left = wide_divmod(top, wide_lshift(wide_abs(b), math.max(-shift, 0)))
  local size = wide_float(wide_add(wide_mul(whole, 2), left == 0 and 0 or 1)) / 2 ^ 57
  return ((wide_float(a) < 0) == (wide_float(b) < 0) and size or -size) * 2 ^ (56 - shift)
end

-- Python's base ** exponent, for whole numbers of any size.
local function wide_pow(base, exponent)
  if exponent < 0 or has_float(base, exponent) then
    return power(wide_float(base), exponent)
  elseif exponent == 0 then
    return 1
  end
  local half = wide_pow(base, math.floor(exponent / 2))
  return wide_mul(wide_mul(half, half), exponent % 2 == 1 and base or 1)
end

-- Python's pow(base, exponent, modulus), for whole numbers of any size.
local function wide_pow_mod(base, exponent, modulus)
  if modulus == 0 then
    error("ValueError: pow() 3rd argument cannot be 0", 0)
  elseif wide_float(exponent) < 0 then
    local size = narrow(wide_abs(modulus))
    base, exponent = inverse_mod(wide_mod(base, size), size), wide_abs(exponent)
  end
  local result = wide_mod(1, modulus)
  while exponent ~= 0 do
    if wide_mod(exponent, 2) == 1 then
      result = wide_mod(wide_mul(result, base), modulus)
    end
    base, exponent = wide_mod(wide_mul(base, base), modulus), wide_rshift(exponent, 1)
  end
  return result
end

local function wide_gcd(a, b)
  while b ~= 0 do
    a, b = b, wide_mod(a, b)
  end
  return wide_abs(a)
end

local function wide_lcm(a, b)
  return (a == 0 or b == 0) and 0 or wide_abs(wide_mul(wide_floordiv(a, wide_gcd(a, b)), b))
end

-- Python's math.isqrt, by Newton's method from above.
local function wide_isqrt(n)
  if natural(wide_float(n)) == 0 then
    return 0
  end
  local root = wide_lshift(1, math.ceil(wide_bit_length(n) / 2))
  while true do
    local nearer = wide_rshift(wide_add(root, wide_floordiv(n, root)), 1)
    if wide_compare(nearer, root) >= 0 then
      return root
    end
    root = nearer
  end
end

-- The ways to put k of n things in a row; with no k, n factorial.
local function wide_arrangements(n, k)
  local ways = natural(k or n) > natural(n) and 0 or 1
  for i = 1, ways > 0 and (k or n) or 0 do
    ways = wide_mul(ways, n - i + 1)
  end
  return ways
end

-- The ways to choose k of n things.
local function wide_binomial(n, k)
  local ways = natural(k) > natural(n) and 0 or 1
  for i = 1, math.max(math.min(k, n - k), 0) do
    ways = wide_floordiv(wide_mul(ways, n - i + 1), i)
  end
  return ways
end

-- A whole number of any size in a base up to 16, with `prefix` after any minus sign.
local function wide_in_base(n, base, prefix)
  if type(n) == "number" then
    return in_base(n, base, prefix)
  end
  local piece, limbs, digits = math.floor(base ^ 7 + 0.5), limbs_of(wide_abs(n)), ""
  while #limbs > 2 do
    local rest = 0
    for i = #limbs, 1, -1 do
      local part = rest * LIMB + limbs[i]
      limbs[i], rest = math.floor(part / piece), part % piece
    end
    while limbs[#limbs] == 0 do
      limbs[#limbs] = nil
    end
    digits = in_base(piece + rest, base):sub(2) .. digits
  end
  return (wide_float(n) < 0 and "-" or "") .. in_base(from_limbs(limbs), base, prefix) .. digits
end

-- Python's str(n), for a whole number of any size.
local function wide_text(n)
  return type(n) == "number" and int_text(n) or wide_in_base(n, 10)
end

local function wide_number_text(n)
  return type(n) == "number" and number_text(n) or wide_in_base(n, 10)
end

-- Python's int(text, base), for a whole number of any size.
local function wide_parse(text, base)
  local value, digits, sign, radix = 0, int_digits(text, base)
  for digit in digits:gmatch("%w") do
    value = wide_add(wide_mul(value, radix), tonumber(digit, 36), sign)
  end
  return value
end

local function wide_as_number(value)
  return is_wide(value) and value or as_number(value)
end

local function wide_as_int(value)
  return is_wide(value) and value or as_int(value)
end

-- Python's rng.getrandbits(bits), for any number of them.
local function wide_random_bits(rng, bits)
  local value = 0
  for done = 0, natural(bits) - 1, 32 do
    local word = wide_rshift(random_word(rng), math.max(done + 32 - bits, 0))
    value = wide_add(value, wide_lshift(word, done))
  end
  return value
end

return {
  too_wide = too_wide,
  exact = exact,
  is_wide = is_wide,
  narrow = narrow,
  checked = checked,
  LIMB = LIMB,
  limbs_of = limbs_of,
  carry_through = carry_through,
  from_limbs = from_limbs,
  wide_float = wide_float,
  has_float = has_float,
  add_limbs = add_limbs,
  wide_add = wide_add,
  wide_sub = wide_sub,
  wide_mul = wide_mul,
  wide_compare = wide_compare,
  wide_less = wide_less,
  wide_extreme = wide_extreme,
  wide_abs = wide_abs,
  leading = leading,
  wide_divmod = wide_divmod,
  wide_floordiv = wide_floordiv,
  wide_mod = wide_mod,
  wide_lshift = wide_lshift,
  wide_rshift = wide_rshift,
  by_limb = by_limb,
  wide_and = wide_and,
  wide_or = wide_or,
  wide_xor = wide_xor,
  wide_bit_length = wide_bit_length,
  wide_bit_count = wide_bit_count,
  wide_divide = wide_divide,
  wide_pow = wide_pow,
  wide_pow_mod = wide_pow_mod,
  wide_gcd = wide_gcd,
  wide_lcm = wide_lcm,
  wide_isqrt = wide_isqrt,
  wide_arrangements = wide_arrangements,
  wide_binomial = wide_binomial,
  wide_in_base = wide_in_base,
  wide_text = wide_text,
  wide_number_text = wide_number_text,
  wide_parse = wide_parse,
  wide_as_number = wide_as_number,
  wide_as_int = wide_as_int,
  wide_random_bits = wide_random_bits,
}

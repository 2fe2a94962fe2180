-- Python's random.Random in plain Lua: the same seed gives the same sequence as CPython 3.11+.
-- SPDX-License-Identifier: MIT. From twinpath; copy it into your game.
--
-- It is the Mersenne Twister of Matsumoto and Nishimura. A generator is plain data, so it can be
-- saved. Words are ordinary numbers, and no product passes 2^53, so no bit library is needed.
local floor = math.floor

local WORD, TOP_BIT, EXACT = 4294967296, 2147483648, 9007199254740992
local SIZE, SHIFT = 624, 397

---@class Random
---@field words integer[]
---@field used integer

local NIBBLE_XOR = {}
for a = 0, 15 do
  for b = 0, 15 do
    local bits = 0
    for _, bit in ipairs({ 1, 2, 4, 8 }) do
      bits = bits + (floor(a / bit) + floor(b / bit)) % 2 * bit
    end
    NIBBLE_XOR[a * 16 + b + 1] = bits
  end
end

local function xor(a, b)
  local result, place = 0, 1
  while a > 0 and b > 0 do
    local low_a, low_b = a % 16, b % 16
    result = result + NIBBLE_XOR[low_a * 16 + low_b + 1] * place
    a, b, place = (a - low_a) / 16, (b - low_b) / 16, place * 16
  end
  return floor(result + (a + b) * place)
end

local function both(a, b)
  return floor((a + b - xor(a, b)) / 2)
end

-- The seeding's step: a word mixed with its top two bits, times a factor, in halves to stay exact.
local function scramble(word, factor)
  word = xor(word, floor(word / 1073741824))
  return (floor(word / 65536) * factor % 65536 * 65536 + word % 65536 * factor) % WORD
end

local function is_whole(value)
  return type(value) == "number" and value % 1 == 0 and value > -EXACT and value < EXACT
end

---Python's `random.Random(seed)`.
---@param seed integer
---@return Random
local function new(seed)
  if not is_whole(seed) then
    error("seed: expected a whole number below 2^53, got " .. tostring(seed), 2)
  end
  seed = floor(math.abs(seed))
  local key = { seed % WORD, seed >= WORD and floor(seed / WORD) or nil }
  local words, at = { 19650218 }, 2
  for i = 2, SIZE do
    words[i] = (scramble(words[i - 1], 1812433253) + i - 1) % WORD
  end
  for round = 0, 2 * SIZE - 2 do
    local part = round % #key
    local factor, extra = 1664525, key[part + 1] + part
    if round >= SIZE then
      factor, extra = 1566083941, 1 - at
    end
    words[at] = (xor(words[at], scramble(words[at - 1], factor)) + extra) % WORD
    at = at + 1
    if at > SIZE then
      words[1], at = words[SIZE], 2
    end
  end
  words[1] = TOP_BIT
  return { words = words, used = SIZE }
end

local function refill(words)
  for i = 1, SIZE do
    local joined = words[i] - words[i] % TOP_BIT + words[i % SIZE + 1] % TOP_BIT
    words[i] =
      xor(xor(words[(i + SHIFT - 1) % SIZE + 1], floor(joined / 2)), joined % 2 * 2567483615)
  end
end

local function next_word(rng)
  if rng.used == SIZE then
    refill(rng.words)
    rng.used = 0
  end
  rng.used = rng.used + 1
  local word = rng.words[rng.used]
  word = xor(word, floor(word / 2048))
  word = xor(word, both(word * 128 % WORD, 2636928640))
  word = xor(word, both(word * 32768 % WORD, 4022730752))
  return xor(word, floor(word / 262144))
end

---A float from 0 up to, but not including, 1.
---@param rng Random
---@return number
local function random(rng)
  local high = floor(next_word(rng) / 32)
  return (high * 67108864 + floor(next_word(rng) / 64)) / EXACT
end

-- As Python does: draw as many bits as `limit` has, until the number is below it.
local function below(rng, limit)
  local span = 1
  while span <= limit do
    span = span * 2
  end
  local value
  repeat
    if span <= WORD then
      value = floor(next_word(rng) / (WORD / span))
    else
      value = next_word(rng)
      value = value + floor(next_word(rng) / (WORD / (span / WORD))) * WORD
    end
  until value < limit
  return value
end

---A whole number from `low` to `high`, both included.
---@param rng Random
---@param low integer
---@param high integer
---@return integer
local function randint(rng, low, high)
  if not (is_whole(low) and is_whole(high) and low <= high and is_whole(high - low + 1)) then
    error("low, high: expected whole numbers in order, less than 2^53 apart", 2)
  end
  return floor(low) + below(rng, high - low + 1)
end

---@generic T
---@param rng Random
---@param items T[]
---@return T
local function choice(rng, items)
  if #items == 0 then
    error("items: expected at least one", 2)
  end
  return items[below(rng, #items) + 1]
end

---`k` picks, 1 by default, with replacement. `weights` may be nil.
---@generic T
---@param rng Random
---@param items T[]
---@param weights? number[]
---@param k? integer
---@return T[]
local function choices(rng, items, weights, k)
  local picks, sums, total = {}, {}, 0
  for i, weight in ipairs(weights or {}) do
    total = total + weight
    sums[i] = total
  end
  if weights and not (#weights == #items and total > 0 and total < math.huge) then
    error("weights: expected one for each item, with a finite sum above 0", 2)
  end
  for pick = 1, k or 1 do
    local drawn, low, high = random(rng), 1, #items
    if high == 0 then
      error("items: expected at least one", 2) -- after the draw, as in Python
    end
    while weights and low < high do
      local middle = floor((low + high) / 2)
      if drawn * total < sums[middle] then
        high = middle
      else
        low = middle + 1
      end
    end
    picks[pick] = items[weights and low or floor(drawn * #items) + 1]
  end
  return picks
end

---Shuffle a list in place.
---@param rng Random
---@param items any[]
local function shuffle(rng, items)
  for i = #items, 2, -1 do
    local other = below(rng, i) + 1
    items[i], items[other] = items[other], items[i]
  end
end

return {
  new = new,
  random = random,
  randint = randint,
  choice = choice,
  choices = choices,
  shuffle = shuffle,
}

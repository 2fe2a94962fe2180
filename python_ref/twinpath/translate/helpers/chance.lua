-- Python's random.Random: the Mersenne Twister of Matsumoto and Nishimura. A generator is plain
-- data, { words = ..., used = ... }, and gives CPython's sequence for its seed.

local bit_and = require("integers").bit_and
local bit_length = require("integers").bit_length
local bit_xor = require("integers").bit_xor
local mul_mod = require("integers").mul_mod
local natural = require("integers").natural
local range_size = require("integers").range_size
local at = require("lists").at
local copy = require("lists").copy
local slice = require("lists").slice
local bisect_right = require("order").bisect_right

-- A seed in pieces of 32 bits, the lowest first. One beyond 2^53 is text such as "0x1f...n".
local function seed_words(seed)
  if type(seed) == "number" then
    local size = math.abs(seed)
    return { size % 2 ^ 32, size >= 2 ^ 32 and math.floor(size / 2 ^ 32) or nil }
  end
  local digits, key = seed:match("x(%x+)"), {}
  for last = #digits, 1, -8 do
    key[#key + 1] = tonumber(digits:sub(math.max(last - 7, 1), last), 16)
  end
  return key
end

-- Python's random.Random(seed). With no seed, it takes one from the host's math.random.
local function new_random(seed)
  local function stirred(word, factor)
    return mul_mod(bit_xor(word, math.floor(word / 2 ^ 30)), factor, 2 ^ 32)
  end
  local key = seed_words(seed or math.floor(math.random() * 2 ^ 53))
  local words, i = { 19650218 }, 2
  for place = 2, 624 do
    words[place] = (stirred(words[place - 1], 1812433253) + place - 1) % 2 ^ 32
  end
  for turn = 0, 1246 do
    local factor = turn < 624 and 1664525 or 1566083941
    local extra = turn < 624 and key[turn % #key + 1] + turn % #key or 1 - i
    words[i] = (bit_xor(words[i], stirred(words[i - 1], factor)) + extra) % 2 ^ 32
    if i == 624 then
      words[1], i = words[624], 1
    end
    i = i + 1
  end
  words[1] = 2 ^ 31
  return { words = words, used = 624 }
end

local function reseed(rng, seed)
  rng.words, rng.used, rng.spare = new_random(seed).words, 624, nil
end

-- For a game to make a generator with: Random.new(seed).
local RANDOM_CLASS = { new = new_random }

-- The generator behind Python's random.random() and its kin.
local SHARED_RANDOM = {}

-- Python's random.seed(n). After it, the port draws the numbers that CPython would.
local function seed_shared(seed)
  SHARED_RANDOM.words, SHARED_RANDOM.seed = nil, seed
end

-- Seeding takes a while, so it waits for the first draw.
local function shared_random()
  if not SHARED_RANDOM.words then
    reseed(SHARED_RANDOM, SHARED_RANDOM.seed)
  end
  return SHARED_RANDOM
end

-- Python's rng.getstate().
local function random_state(rng)
  return { words = copy(rng.words), used = rng.used, spare = rng.spare }
end

local function set_random_state(rng, state)
  rng.words, rng.used, rng.spare = copy(state.words), state.used, state.spare
end

-- A generator from its 624 words, and then the number of them that it has used.
local function restored_random(numbers)
  return { words = slice(numbers, 0, 624), used = numbers[625] }
end

-- The generator's next 32 bits.
local function random_word(rng)
  local words = rng.words
  if rng.used == 624 then
    for i = 1, 624 do
      local mixed = words[i] - words[i] % 2 ^ 31 + words[i % 624 + 1] % 2 ^ 31
      local twisted = bit_xor(math.floor(mixed / 2), mixed % 2 * 2567483615)
      words[i] = bit_xor(words[(i + 396) % 624 + 1], twisted)
    end
    rng.used = 0
  end
  rng.used = rng.used + 1
  local word = words[rng.used]
  word = bit_xor(word, math.floor(word / 2 ^ 11))
  word = bit_xor(word, bit_and(word * 2 ^ 7, 2636928640))
  word = bit_xor(word, bit_and(word * 2 ^ 15, 4022730752))
  return bit_xor(word, math.floor(word / 2 ^ 18))
end

local function getrandbits(rng, bits)
  if bits > 32 then
    local low = random_word(rng)
    return low + getrandbits(rng, bits - 32) * 2 ^ 32
  end
  return natural(bits) == 0 and 0 or math.floor(random_word(rng) / 2 ^ (32 - bits))
end

-- A float from 0 up to, but not including, 1.
local function random(rng)
  local high = getrandbits(rng, 27)
  return (high * 2 ^ 26 + getrandbits(rng, 26)) / 2 ^ 53
end

-- A whole number from 0 up to, but not including, `limit`.
local function random_below(rng, limit)
  if limit <= 0 then
    error("ValueError: empty range for randrange()", 0)
  end
  local bits, value = bit_length(limit), limit
  while value >= limit do
    value = getrandbits(rng, bits)
  end
  return math.floor(value)
end

local function randint(rng, low, high)
  return low + random_below(rng, high - low + 1)
end

local function randrange(rng, start, stop, step)
  return start + (step or 1) * random_below(rng, range_size(start, stop, step or 1))
end

local function uniform(rng, low, high)
  return low + (high - low) * random(rng)
end

-- The Box-Muller method gives two numbers at once, and Python keeps the second for the next call.
local function gauss(rng, mu, sigma)
  local normal = rng.spare
  rng.spare = nil
  if not normal then
    local angle = random(rng) * (2 * math.pi)
    local radius = math.sqrt(-2.0 * math.log(1.0 - random(rng)))
    normal, rng.spare = math.cos(angle) * radius, math.sin(angle) * radius
  end
  return mu + normal * sigma
end

local function choice(rng, items)
  if #items == 0 then
    error("IndexError: Cannot choose from an empty sequence", 0)
  end
  return items[random_below(rng, #items) + 1]
end

-- `k` picks, with replacement. `weights` may be nil.
local function choices(rng, items, weights, k)
  local picks, totals = {}, {}
  for i, weight in ipairs(weights or {}) do
    totals[i] = (totals[i - 1] or 0) + weight
  end
  local total = weights and at(totals, -1)
  if weights and not (#weights == #items and total > 0 and total < math.huge) then
    error("ValueError: expected a weight for each item, with a finite total above zero", 0)
  end
  for i = 1, math.max(k or 1, 0) do
    local index = weights and bisect_right(totals, random(rng) * total, { hi = #items - 1 })
    picks[i] = at(items, index or math.floor(random(rng) * #items))
  end
  return picks
end

local function shuffle(rng, items)
  for i = #items, 2, -1 do
    local other = random_below(rng, i) + 1
    items[i], items[other] = items[other], items[i]
  end
end

-- `k` different picks. As in CPython, a short list is drawn from, and a long one is retried.
local function sample(rng, items, k)
  if k < 0 or k > #items then
    error("ValueError: Sample larger than population or is negative", 0)
  end
  local is_short = #items <= 21 + (k > 5 and 4 ^ math.ceil(math.log(k * 3) / math.log(4)) or 0)
  local picks, pool = {}, copy(items)
  for i = 1, k do
    local last, place = is_short and #items - i + 1 or #items, nil
    while pool[place or 0] == nil do
      place = random_below(rng, last) + 1
    end
    picks[i], pool[place] = pool[place], pool[is_short and last or 0]
  end
  return picks
end

return {
  seed_words = seed_words,
  new_random = new_random,
  reseed = reseed,
  RANDOM_CLASS = RANDOM_CLASS,
  SHARED_RANDOM = SHARED_RANDOM,
  seed_shared = seed_shared,
  shared_random = shared_random,
  random_state = random_state,
  set_random_state = set_random_state,
  restored_random = restored_random,
  random_word = random_word,
  getrandbits = getrandbits,
  random = random,
  random_below = random_below,
  randint = randint,
  randrange = randrange,
  uniform = uniform,
  gauss = gauss,
  choice = choice,
  choices = choices,
  shuffle = shuffle,
  sample = sample,
}

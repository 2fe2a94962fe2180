-- The twin of loot.py.
local random = require("random")

local KINDS = { "sword", "bow", "shield", "ring" }
local RARITIES = { "common", "rare", "epic" }

---@alias Item {kind: string, rarity: string, power: integer, cursed: boolean}

---@param rng Random
---@param depth integer
---@return Item
local function roll_item(rng, depth)
  local rarity = random.choices(rng, RARITIES, { 70, 20 + depth, depth / 2 })[1]
  local power =
    math.floor(random.randint(rng, depth, 2 * depth) * (rarity == "epic" and 3 or 2) / 2)
  local kind = random.choice(rng, KINDS)
  return { kind = kind, rarity = rarity, power = power, cursed = random.random(rng) < 0.1 }
end

---@param seed integer
---@param depth integer
---@return Item[]
local function fill_chest(seed, depth)
  local rng, items = random.new(seed), {}
  for i = 1, random.randint(rng, 1, 2 + math.floor(depth / 10)) do
    items[i] = roll_item(rng, depth)
  end
  random.shuffle(rng, items)
  return items
end

return { roll_item = roll_item, fill_chest = fill_chest }

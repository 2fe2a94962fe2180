-- The twin of shop.py.
local ITEMS = {
  bread = { price = 4, weight = 1, shelf = 12, restock = 4, heals = 10 },
  potion = { price = 25, weight = 1, shelf = 6, restock = 2, heals = 40 },
  elixir = { price = 120, weight = 2, shelf = 2, restock = 1, standing = 50, heals = 75 },
  arrow = { price = 2, weight = 0, shelf = 60, restock = 15 },
  satchel = { price = 80, weight = 2, shelf = 2, restock = 1, standing = 10 },
  jerkin = { price = 60, weight = 8, shelf = 3, restock = 1, armour = 2 },
  plate = { price = 450, weight = 25, shelf = 1, restock = 1, standing = 75, armour = 7 },
  ruby = { price = 300, weight = 0, shelf = 0, restock = 0 },
}
local TIERS = {
  { needed = 90, title = "exalted", discount = 20 },
  { needed = 50, title = "honoured", discount = 10 },
  { needed = 20, title = "friendly", discount = 5 },
  { needed = 0, title = "neutral", discount = 0 },
}
local COUPONS = { WELCOME = 10, HARVEST25 = 25 }
local MAX_HEALTH = 100
local MAX_STACK = 99
local TILL_FLOAT = 500
local BUYBACK_SLOTS = 3
local BANNED_AT = -50

---@alias Lot {item: string, count: integer, paid: integer}

---@class Shop
---@field gold integer
---@field reputation integer
---@field day integer
---@field health integer
---@field capacity integer
---@field till integer
---@field stock table<string, integer>
---@field inventory table<string, integer>
---@field worn string?
---@field coupon integer
---@field redeemed table<string, true>
---@field buyback Lot[]
local Shop = {}
Shop.__index = Shop

local function clamp_reputation(value)
  return math.max(-100, math.min(100, value))
end

local function may_buy(shop, item)
  local standing = ITEMS[item].standing
  return shop.reputation > BANNED_AT and (not standing or shop.reputation >= standing)
end

local function is_market_day(shop)
  return shop.day % 7 == 0
end

local function remove(shop, item, count)
  local left = shop.inventory[item] - count
  shop.inventory[item] = left > 0 and left or nil
end

---@param gold? integer
---@param reputation? integer
---@return Shop
function Shop.new(gold, reputation)
  gold = gold or 100
  assert(gold >= 0, "gold cannot be negative")
  local stock = {}
  for name, item in pairs(ITEMS) do
    stock[name] = item.shelf
  end
  return setmetatable({
    gold = gold,
    reputation = clamp_reputation(reputation or 0),
    day = 1,
    health = MAX_HEALTH,
    capacity = 40,
    till = TILL_FLOAT,
    stock = stock,
    inventory = {},
    coupon = 0,
    redeemed = {},
    buyback = {},
    _spent = 0,
  }, Shop)
end

---@return string title
---@return integer discount the percentage it takes off prices
function Shop:tier()
  for _, tier in ipairs(TIERS) do
    if self.reputation >= tier.needed then
      return tier.title, tier.discount
    end
  end
  return "distrusted", -15
end

---@return integer
function Shop:weight()
  local total = 0
  for name, count in pairs(self.inventory) do
    total = total + ITEMS[name].weight * count
  end
  return total
end

---What is on offer, cheapest first.
---@return string[]
function Shop:wares()
  local names = {}
  for name, left in pairs(self.stock) do
    if left > 0 and may_buy(self, name) then
      names[#names + 1] = name
    end
  end
  -- No two items share a price, so the order is total.
  table.sort(names, function(a, b)
    return ITEMS[a].price < ITEMS[b].price
  end)
  return names
end

---@param item string
---@param count? integer
---@return integer
function Shop:quote(item, count)
  count = count or 1
  assert(ITEMS[item] and count >= 1, "nothing to quote")
  local _, discount = self:tier()
  discount = discount + self.coupon
  if count >= 10 then
    discount = discount + 5
  end
  if is_market_day(self) then
    discount = discount + 10
  end
  return math.ceil(ITEMS[item].price * count * (100 - math.min(discount, 40)) / 100)
end

---@param item string
---@param count? integer
---@return boolean ok
---@return string message
function Shop:buy(item, count)
  count = count or 1
  if not ITEMS[item] or count < 1 then
    return false, "no such offer"
  end
  if not may_buy(self, item) then
    return false, "not for the likes of you"
  end
  if self.stock[item] < count then
    return false, ("only %d left"):format(self.stock[item])
  end
  local cost = self:quote(item, count)
  if cost > self.gold then
    return false, ("%d gold short"):format(cost - self.gold)
  end
  if not self:pickUp(item, count) then
    return false, "no room"
  end
  self.gold = self.gold - cost
  self.till = self.till + cost
  self.stock[item] = self.stock[item] - count
  self.coupon = 0
  local spent = self._spent + cost
  self.reputation = clamp_reputation(self.reputation + math.floor(spent / 50))
  self._spent = spent % 50
  return true, ("bought %d %s for %d"):format(count, item, cost)
end

---@param item string
---@param count? integer
---@return boolean ok
---@return string message
function Shop:sell(item, count)
  count = count or 1
  if self.reputation <= BANNED_AT then
    return false, "get out"
  end
  local spare = (self.inventory[item] or 0) - (item == self.worn and 1 or 0)
  if count < 1 or count > spare then
    return false, "none to spare"
  end
  local glut = self.stock[item] > ITEMS[item].shelf
  local paid = math.floor(ITEMS[item].price * count * (glut and 30 or 50) / 100)
  if paid > self.till then
    return false, "the till is short"
  end
  remove(self, item, count)
  self.gold = self.gold + paid
  self.till = self.till - paid
  self.stock[item] = self.stock[item] + count
  table.insert(self.buyback, { item = item, count = count, paid = paid })
  if #self.buyback > BUYBACK_SLOTS then
    table.remove(self.buyback, 1)
  end
  return true, ("sold %d %s for %d"):format(count, item, paid)
end

---Buy back the latest lot at the price it fetched.
---@return Lot?
function Shop:undoSale()
  local lot = self.buyback[#self.buyback]
  if not lot or lot.paid > self.gold or lot.count > self.stock[lot.item] then
    return nil
  end
  if not self:pickUp(lot.item, lot.count) then
    return nil
  end
  self.gold = self.gold - lot.paid
  self.till = self.till + lot.paid
  self.stock[lot.item] = self.stock[lot.item] - lot.count
  return table.remove(self.buyback)
end

---The keeper sees anything dear, but a market crowd hides more.
---@param item string
---@return boolean
function Shop:steal(item)
  if (self.stock[item] or 0) == 0 then
    return false
  end
  if ITEMS[item].price > (is_market_day(self) and 60 or 4) then
    self.reputation = clamp_reputation(self.reputation - 30)
    return false
  end
  if not self:pickUp(item) then
    return false
  end
  self.stock[item] = self.stock[item] - 1
  self.reputation = clamp_reputation(self.reputation - 2)
  return true
end

---@param code string
---@return boolean
function Shop:redeem(code)
  if not COUPONS[code] or self.redeemed[code] or self.coupon > 0 then
    return false
  end
  self.redeemed[code] = true
  self.coupon = COUPONS[code]
  return true
end

---@param item string
---@param count? integer
---@return boolean
function Shop:pickUp(item, count)
  count = count or 1
  if not ITEMS[item] or count < 1 then
    return false
  end
  local held = (self.inventory[item] or 0) + count
  if held > MAX_STACK or self:weight() + ITEMS[item].weight * count > self.capacity then
    return false
  end
  self.inventory[item] = held
  return true
end

---@param item string
---@return boolean
function Shop:use(item)
  if not self.inventory[item] then
    return false
  end
  local def = ITEMS[item]
  if def.armour then
    self.worn = self.worn ~= item and item or nil
    return true
  end
  if def.heals and self.health < MAX_HEALTH then
    self.health = math.min(MAX_HEALTH, self.health + def.heals)
  elseif item == "satchel" and self.capacity < 70 then
    self.capacity = self.capacity + 15
  else
    return false
  end
  remove(self, item, 1)
  return true
end

---A knockout costs a tenth of the purse, and the player wakes the next day.
---@param damage integer
---@return integer health
function Shop:takeHit(damage)
  local armour = self.worn and ITEMS[self.worn].armour or 0
  self.health = self.health - math.max(0, damage - armour)
  if self.health <= 0 then
    self.gold = self.gold - math.floor(self.gold / 10)
    self.health = 25
    self:advance()
  end
  return self.health
end

---@param days? integer
---@return integer day
function Shop:advance(days)
  days = days or 1
  assert(days >= 1, "time only runs forwards")
  self.day = self.day + days
  for name, item in pairs(ITEMS) do
    local left = self.stock[name]
    if left > item.shelf then
      self.stock[name] = math.max(item.shelf, left - days)
    else
      self.stock[name] = math.min(item.shelf, left + item.restock * days)
    end
  end
  self.till = math.min(TILL_FLOAT, self.till + 100 * days)
  if self.reputation < 0 then
    self.reputation = math.min(0, self.reputation + 3 * days)
  end
  self.buyback = {}
  return self.day
end

return { Shop = Shop }

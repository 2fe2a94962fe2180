-- The twin of party.py.
local MAX_MEMBERS = 4
local MAX_HEALTH = 30
local MAX_STAT = 99
local MAX_STACK = 99
local BAG_SLOTS = 6
local JOURNAL_LINES = 8

---@enum Role
local Role = { FIGHTER = "fighter", HEALER = "healer", SCOUT = "scout" }
local ROLE_STATS = {
  fighter = { attack = 12, defence = 4 },
  healer = { attack = 5, defence = 2 },
  scout = { attack = 9, defence = 1 },
}

---@alias Item {name: string, count: integer}
---@alias Snapshot {roster: [string, integer][], stash: Item[]}
---@alias Listener fun(event: string, amount: integer)

local function clamp(value, most)
  return math.max(0, math.min(most, value))
end

local function copy(list)
  local result = {}
  for index, value in ipairs(list) do
    result[index] = value
  end
  return result
end

local function remove(list, wanted)
  for index, value in ipairs(list) do
    if value == wanted then
      table.remove(list, index)
      return true
    end
  end
  return false
end

---@class Stats
---@field attack integer
---@field defence integer
---@operator add(Stats): Stats
local Stats = {}
Stats.__index = Stats

---@param attack? integer
---@param defence? integer
---@return Stats
function Stats.new(attack, defence)
  return setmetatable({
    attack = clamp(attack or 0, MAX_STAT),
    defence = clamp(defence or 0, MAX_STAT),
  }, Stats)
end

---@param role Role
---@return Stats
function Stats.forRole(role)
  local base = ROLE_STATS[role]
  return Stats.new(base.attack, base.defence)
end

function Stats.__add(a, b)
  return Stats.new(a.attack + b.attack, a.defence + b.defence)
end

function Stats.__eq(a, b)
  -- From Lua 5.3 on, this is also called when only one side is a Stats.
  return getmetatable(a) == getmetatable(b) and a.attack == b.attack and a.defence == b.defence
end

function Stats.__lt(a, b)
  if a.attack ~= b.attack then
    return a.attack < b.attack
  end
  return a.defence < b.defence
end

---@class Bag
---@field package _items Item[]
local Bag = {}
Bag.__index = Bag

---@param items? Item[]
---@return Bag
function Bag.new(items)
  items = copy(items or {})
  if #items > BAG_SLOTS then
    error("too much for one bag")
  end
  return setmetatable({ _items = items }, Bag)
end

---The stacks themselves, in a list that the caller may rearrange.
---@return Item[]
function Bag:items()
  return copy(self._items)
end

---@param name string
---@return Item?
function Bag:find(name)
  for _, item in ipairs(self._items) do
    if item.name == name then
      return item
    end
  end
  return nil
end

---@param item Item
---@return boolean
function Bag:fits(item)
  local held = self:find(item.name)
  if not held then
    return #self._items < BAG_SLOTS and item.count >= 1 and item.count <= MAX_STACK
  end
  return item.count >= 1 and item.count <= MAX_STACK - held.count
end

---Top up the stack of that name, or keep the item itself as a new one.
---@param item Item
---@return Item
function Bag:add(item)
  if not self:fits(item) then
    error("it does not fit")
  end
  local held = self:find(item.name)
  if not held then
    table.insert(self._items, item)
    return item
  end
  held.count = held.count + item.count
  return held
end

---A whole stack comes out as it is, and part of one as a new item.
---@param name string
---@param count? integer
---@return Item
function Bag:take(name, count)
  count = count or 1
  local held = self:find(name)
  if not held or count < 1 or count > held.count then
    error("not enough to take")
  end
  if count == held.count then
    remove(self._items, held)
    return held
  end
  held.count = held.count - count
  return { name = name, count = count }
end

---What does not fit stays behind.
---@param other Bag
function Bag:pourInto(other)
  if other == self then
    return
  end
  local poured = self._items
  self._items = {}
  for _, item in ipairs(poured) do
    if other:fits(item) then
      other:add(item)
    else
      table.insert(self._items, item)
    end
  end
end

---@return Bag
function Bag:clone()
  local items = {}
  for index, item in ipairs(self._items) do
    items[index] = { name = item.name, count = item.count }
  end
  return Bag.new(items)
end

---@class Member
---@field name string
---@field role Role
---@field stats Stats
---@field bag Bag
---@field party Party?
---@field package _health integer
local Member = {}
Member.__index = Member

local function tell(member, deed, amount)
  if member.party then
    member.party:announce(member.name .. " " .. deed, amount)
  end
end

---@param name string
---@param role? Role
---@param stats? Stats
---@return Member
function Member.new(name, role, stats)
  role = role or Role.FIGHTER
  return setmetatable({
    name = name,
    role = role,
    stats = stats or Stats.forRole(role),
    bag = Bag.new(),
    _health = MAX_HEALTH,
  }, Member)
end

---@return integer
function Member:health()
  return self._health
end

---@param value integer
function Member:setHealth(value)
  local before = self._health
  self._health = clamp(value, MAX_HEALTH)
  if before > 0 and self._health == 0 then
    tell(self, "falls", before)
  end
end

---Recruits may share one Stats, so it is replaced and never changed.
---@param bonus Stats
---@return Stats
function Member:train(bonus)
  self.stats = self.stats + bonus
  return self.stats
end

---@param other Member
---@return integer damage
function Member:attack(other)
  if self._health == 0 or other._health == 0 then
    error("the fallen do not fight")
  end
  local damage = math.max(1, self.stats.attack - other.stats.defence)
  tell(self, "strikes", damage)
  other:setHealth(other._health - damage)
  if other._health == 0 then
    other.bag:pourInto(self.bag)
  end
  return damage
end

---@param other Member
---@param name string
---@param count? integer
---@return Item
function Member:give(other, name, count)
  count = count or 1
  if not other.bag:fits({ name = name, count = count }) then
    error("they cannot carry that")
  end
  local stack = other.bag:add(self.bag:take(name, count))
  tell(self, "gives " .. name, count)
  return stack
end

---A double with its own stats and bag, in no party.
---@return Member
function Member:clone()
  local double = Member.new(self.name, self.role, Stats.new(self.stats.attack, self.stats.defence))
  double.bag = self.bag:clone()
  double._health = self._health
  return double
end

---@class Party
---@field stash Bag
---@field journal string[]
---@field package _members Member[]
---@field package _listeners Listener[]
local Party = {}
Party.__index = Party

---Both are kept, not copied, so that several parties can share them.
---@param stash? Bag
---@param journal? string[]
---@return Party
function Party.new(stash, journal)
  return setmetatable({
    stash = stash or Bag.new(),
    journal = journal or {},
    _members = {},
    _listeners = {},
  }, Party)
end

---@param listener Listener
function Party:subscribe(listener)
  table.insert(self._listeners, listener)
end

---@param event string
---@param amount? integer
function Party:announce(event, amount)
  local journal = self.journal
  table.insert(journal, event)
  local extra = #journal - JOURNAL_LINES
  if extra > 0 then
    -- Shifted in place, since others may hold this table.
    for index = 1, #journal do
      journal[index] = journal[index + extra]
    end
  end
  for _, listener in ipairs(copy(self._listeners)) do -- a listener may subscribe another
    listener(event, amount or 0)
  end
end

---@return Member[]
function Party:members()
  return copy(self._members)
end

---Strongest first, and equals in the order they joined.
---@return Member[]
function Party:marchingOrder()
  local order = {}
  -- An insertion sort, since table.sort is not stable.
  for _, member in ipairs(self._members) do
    local place = #order + 1
    while place > 1 and order[place - 1].stats < member.stats do
      place = place - 1
    end
    table.insert(order, place, member)
  end
  return order
end

---@param member Member
---@return Member
function Party:recruit(member)
  if member.party == self then
    return member
  end
  if #self._members >= MAX_MEMBERS then
    error("the party is full")
  end
  if member.party then
    member.party:dismiss(member)
  end
  table.insert(self._members, member)
  member.party = self
  self:announce(member.name .. " joins", #self._members)
  return member
end

---@param member Member
---@return Member
function Party:dismiss(member)
  if not remove(self._members, member) then
    error("not in this party")
  end
  member.party = nil
  self:announce(member.name .. " leaves", #self._members)
  return member
end

---Dismiss the fallen, whose belongings go to the stash.
---@return Member[]
function Party:bury()
  local fallen = {}
  for _, member in ipairs(self._members) do
    if member._health == 0 then
      table.insert(fallen, member)
    end
  end
  for _, member in ipairs(fallen) do
    member.bag:pourInto(self.stash)
    self:dismiss(member)
  end
  return fallen
end

---The new party shares the stash and the journal, but not the listeners.
---@param leavers Member[]
---@return Party
function Party:split(leavers)
  for _, member in ipairs(leavers) do
    if member.party ~= self then
      error("not in this party")
    end
  end
  local splinter = Party.new(self.stash, self.journal)
  for _, member in ipairs(leavers) do
    splinter:recruit(member)
  end
  return splinter
end

---If the party fills up, those who joined stay, and the other keeps its stash.
---@param other Party
---@return Party
function Party:merge(other)
  for _, member in ipairs(other:members()) do
    self:recruit(member)
  end
  other.stash:pourInto(self.stash)
  return self
end

---A copy to try a fight on, which nobody is listening to.
---@return Party
function Party:clone()
  local double = Party.new(self.stash:clone(), copy(self.journal))
  for index, member in ipairs(self._members) do
    double._members[index] = member:clone()
    double._members[index].party = double
  end
  return double
end

---@return Snapshot
function Party:snapshot()
  local roster = {}
  for index, member in ipairs(self._members) do
    roster[index] = { member.name, member._health }
  end
  return { roster = roster, stash = self.stash:clone():items() }
end

---The stronger starts, or the first among equals.
---@param first Member
---@param second Member
---@return Member winner
---@return integer blows
local function duel(first, second)
  local striker, target = first, second
  if first.stats < second.stats then
    striker, target = second, first
  end
  local blows = 1
  striker:attack(target)
  while target:health() > 0 do
    striker, target = target, striker
    striker:attack(target)
    blows = blows + 1
  end
  return striker, blows
end

---@param members Member[]
---@return Stats
local function totalStats(members)
  local total = Stats.new()
  for _, member in ipairs(members) do
    total = total + member.stats
  end
  return total
end

return {
  MAX_MEMBERS = MAX_MEMBERS,
  MAX_HEALTH = MAX_HEALTH,
  MAX_STAT = MAX_STAT,
  MAX_STACK = MAX_STACK,
  BAG_SLOTS = BAG_SLOTS,
  JOURNAL_LINES = JOURNAL_LINES,
  Role = Role,
  Stats = Stats,
  Bag = Bag,
  Member = Member,
  Party = Party,
  duel = duel,
  totalStats = totalStats,
}

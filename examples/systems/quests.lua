-- The twin of quests.py.
local function goal(event, target, needed)
  return { event = event, target = target, needed = needed }
end

local QUESTS = {
  rats = { goals = { goal("kill", "rat", 5) }, xp = 60, gold = 10, level = 1 },
  herbs = {
    goals = { goal("gather", "sage", 4), goal("talk", "healer", 1) },
    xp = 45,
    gold = 15,
    level = 1,
    item = "salve",
  },
  courier = { goals = { goal("visit", "mill", 1) }, xp = 50, gold = 25, level = 1, hours = 6 },
  bounty = {
    goals = { goal("kill", "wolf", 3) },
    xp = 40,
    gold = 20,
    level = 1,
    hours = 12,
    daily = true,
  },
  wolves = {
    goals = { goal("kill", "wolf", 8), goal("gather", "pelt", 3) },
    xp = 180,
    gold = 45,
    level = 2,
    after = { "rats" },
  },
  guard = {
    goals = { goal("kill", "bandit", 6), goal("talk", "captain", 1) },
    xp = 320,
    gold = 90,
    level = 3,
    after = { "wolves", "courier" },
    item = "badge",
    excludes = "smuggler",
  },
  smuggler = {
    goals = { goal("visit", "cove", 1), goal("gather", "crate", 4) },
    xp = 260,
    gold = 150,
    level = 3,
    after = { "courier" },
    hours = 18,
    excludes = "guard",
  },
  wyrm = {
    goals = { goal("visit", "peak", 1), goal("kill", "wyrm", 1), goal("gather", "scale", 2) },
    xp = 900,
    gold = 500,
    level = 5,
    after = { "wolves", "herbs" },
    hours = 48,
    item = "wyrmfang",
  },
}
local LEVELS = { 0, 100, 250, 450, 700, 1000, 1400, 1900 }
local MAX_ACTIVE = 3
local RETRY_HOURS = 8
local DAY = 24

---@alias Status "locked"|"available"|"active"|"ready"|"done"|"cooldown"
---@alias Entry {quest: string, counts: integer[], deadline: integer?}
---@alias Reward {xp: integer, gold: integer, item: string?, levels: integer}

---@param xp integer
---@return integer
local function levelFor(xp)
  local level = 1
  while level < #LEVELS and xp >= LEVELS[level + 1] do
    level = level + 1
  end
  return level
end

local function find_entry(log, name)
  for index, entry in ipairs(log.active) do
    if entry.quest == name then
      return entry, index
    end
  end
  return nil
end

local function is_ready(entry)
  for i, wanted in ipairs(QUESTS[entry.quest].goals) do
    if entry.counts[i] < wanted.needed then
      return false
    end
  end
  return true
end

local function is_locked(log, quest)
  if log.level < quest.level then
    return true
  end
  for _, other in ipairs(quest.after or {}) do
    if not log.completed[other] then
      return true
    end
  end
  local rival = quest.excludes
  return rival and (log.completed[rival] or find_entry(log, rival))
end

---@class QuestLog
---@field xp integer
---@field level integer
---@field gold integer
---@field hour integer
---@field streak integer
---@field items string[]
---@field active Entry[]
---@field completed table<string, integer>
---@field failed table<string, true>
local QuestLog = {}
QuestLog.__index = QuestLog

---@param xp? integer
---@return QuestLog
function QuestLog.new(xp)
  local self = setmetatable({}, QuestLog)
  self.xp = math.max(0, xp or 0)
  self.level = levelFor(self.xp)
  self.gold, self.hour, self.streak = 0, 0, 0
  self.items, self.active, self.completed, self.failed = {}, {}, {}, {}
  self._blocked_until = {}
  return self
end

---@param name string
---@return Status
function QuestLog:status(name)
  local quest = assert(QUESTS[name], "unknown quest")
  local entry = find_entry(self, name)
  if entry then
    return is_ready(entry) and "ready" or "active"
  elseif self.completed[name] and not quest.daily then
    return "done"
  elseif is_locked(self, quest) then
    return "locked"
  elseif self.hour < (self._blocked_until[name] or 0) then
    return "cooldown"
  end
  return "available"
end

---The notice board, hardest first.
---@return string[]
function QuestLog:available()
  local names = {}
  for name in pairs(QUESTS) do
    if self:status(name) == "available" then
      names[#names + 1] = name
    end
  end
  table.sort(names, function(a, b)
    if QUESTS[a].level ~= QUESTS[b].level then
      return QUESTS[a].level > QUESTS[b].level
    end
    return a < b
  end)
  return names
end

---@param name string
---@return boolean ok
---@return string reason
function QuestLog:accept(name)
  local quest = QUESTS[name]
  if not quest then
    return false, "unknown"
  end
  local status = self:status(name)
  if status ~= "available" then
    return false, status
  end
  if #self.active >= MAX_ACTIVE then
    return false, "log full"
  end
  local counts = {}
  for i = 1, #quest.goals do
    counts[i] = 0
  end
  local deadline = quest.hours and self.hour + quest.hours
  table.insert(self.active, { quest = name, counts = counts, deadline = deadline })
  return true, "accepted"
end

---@param name string
---@return boolean
function QuestLog:abandon(name)
  local entry, index = find_entry(self, name)
  if not entry then
    return false
  end
  table.remove(self.active, index)
  self.streak = 0
  return true
end

---Count something the player did, and name the quests that it finished.
---@param event string
---@param target string
---@param amount? integer
---@return string[]
function QuestLog:record(event, target, amount)
  amount = amount or 1
  assert(amount >= 1, "amount must be positive")
  local finished = {}
  for _, entry in ipairs(self.active) do
    if not is_ready(entry) then
      for i, wanted in ipairs(QUESTS[entry.quest].goals) do
        if wanted.event == event and wanted.target == target then
          entry.counts[i] = math.min(wanted.needed, entry.counts[i] + amount)
          break
        end
        -- Only fighting and gathering may be done out of order.
        if entry.counts[i] < wanted.needed and (wanted.event == "visit" or event == "talk") then
          break
        end
      end
      if is_ready(entry) then
        finished[#finished + 1] = entry.quest
      end
    end
  end
  return finished
end

---@param name string
---@return Reward?
function QuestLog:turnIn(name)
  local entry, index = find_entry(self, name)
  if not entry or not is_ready(entry) then
    return nil
  end
  local quest = QUESTS[name]
  local outgrown = math.max(0, self.level - quest.level - 2)
  local xp = math.floor(quest.xp * math.max(10, 100 - 25 * outgrown) / 100)
  local bonus = 5 * math.min(self.streak, 4)
  if entry.deadline and not self.failed[name] then
    local left = entry.deadline - self.hour
    bonus = bonus + (left * 2 >= quest.hours and 20 or 0)
  end
  local gold = math.floor(quest.gold * (100 + bonus) / 100)
  table.remove(self.active, index)
  self.failed[name] = nil
  self.completed[name] = (self.completed[name] or 0) + 1
  if quest.daily then
    self._blocked_until[name] = self.hour - self.hour % DAY + DAY
  end
  if quest.item then
    table.insert(self.items, quest.item)
  end
  self.gold = self.gold + gold
  self.streak = self.streak + 1
  return { xp = xp, gold = gold, item = quest.item, levels = self:gainXp(xp) }
end

---@param amount integer
---@return integer levels how many were gained
function QuestLog:gainXp(amount)
  local before = self.level
  self.xp = self.xp + math.max(0, amount)
  self.level = levelFor(self.xp)
  return self.level - before
end

---@param hours integer
---@return string[] expired in the order they were accepted
function QuestLog:passTime(hours)
  assert(hours >= 0, "time only runs forwards")
  self.hour = self.hour + hours
  local kept, expired = {}, {}
  for _, entry in ipairs(self.active) do
    if entry.deadline and self.hour > entry.deadline then
      self.streak = 0
      self.failed[entry.quest] = true
      self._blocked_until[entry.quest] = entry.deadline + RETRY_HOURS
      expired[#expired + 1] = entry.quest
    else
      kept[#kept + 1] = entry
    end
  end
  self.active = kept
  return expired
end

---A line of the HUD for each quest in hand.
---@return string[]
function QuestLog:tracker()
  local lines = {}
  for index, entry in ipairs(self.active) do
    local todo = {}
    for i, wanted in ipairs(QUESTS[entry.quest].goals) do
      local count = entry.counts[i]
      if count < wanted.needed then
        todo[#todo + 1] = ("%s %s %d/%d"):format(wanted.event, wanted.target, count, wanted.needed)
      end
    end
    local line = entry.quest .. ": " .. (#todo > 0 and table.concat(todo, ", ") or "turn in")
    if entry.deadline then
      local left = entry.deadline - self.hour
      if left >= DAY then
        line = line .. (" (%dd left)"):format(math.floor(left / DAY))
      else
        line = line .. (" (%dh left)"):format(left)
      end
    end
    lines[index] = line
  end
  return lines
end

return { QuestLog = QuestLog, levelFor = levelFor }

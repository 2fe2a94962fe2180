-- The twin of chat.py.
local chat = {}

local function param(name, kind)
  return { name = name, kind = kind }
end

local RANKS = { guest = 0, player = 1, moderator = 2, admin = 3 }
local COMMANDS = {
  help = { rank = "guest", required = 0, params = { param("topic", "word") } },
  say = { rank = "guest", required = 1, params = { param("message", "text") } },
  whisper = {
    rank = "player",
    required = 2,
    params = { param("to", "player"), param("message", "text") },
  },
  home = { rank = "player", required = 0, params = {} },
  mute = {
    rank = "moderator",
    required = 1,
    params = { param("who", "player"), param("seconds", "duration") },
  },
  teleport = {
    rank = "moderator",
    required = 2,
    params = { param("x", "coordinate"), param("y", "coordinate") },
  },
  ban = {
    rank = "admin",
    required = 2,
    params = { param("who", "player"), param("seconds", "duration"), param("reason", "text") },
  },
  give = {
    rank = "admin",
    required = 2,
    params = { param("to", "player"), param("item", "word"), param("count", "count") },
  },
}
local ALIASES = { ["?"] = "help", w = "whisper", msg = "whisper", tp = "teleport", g = "give" }
local DEFAULTS = { seconds = 600, count = 1 }
local UNITS = { w = 604800, d = 86400, h = 3600, m = 60, s = 1 }
local UNIT_ORDER = { "w", "d", "h", "m", "s" }
local MAX_DURATION = 365 * 86400
local MAX_MESSAGE = 120
local WORLD_EDGE = 30000

---@alias Command {name: string, args: table<string, integer|string>, error: string?}

-- string.lower follows the host's locale, which may alter the bytes of UTF-8.
local function lower(text)
  return (text:gsub("[A-Z]+", string.lower))
end

local function starts_with(text, prefix)
  return text:sub(1, #prefix) == prefix
end

local function commands_starting(prefix)
  local names = {}
  for name in pairs(COMMANDS) do
    if starts_with(name, prefix) then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---Drop colour codes such as ^3, and make each run of blanks or controls one space.
---@param text string
---@return string
function chat.clean(text)
  local words = {}
  for word in text:gsub("%^[0-9]", ""):gmatch("[!-~\128-\255]+") do
    words[#words + 1] = word
  end
  return table.concat(words, " ")
end

---@param text string
---@param limit? integer in characters, not bytes
---@return string
function chat.shorten(text, limit)
  limit = limit or MAX_MESSAGE
  assert(limit >= 4, "no room for an ellipsis")
  local length, cut = 0, nil
  for position in text:gmatch("()[^\128-\191]") do
    length = length + 1
    if length == limit - 2 then
      cut = position - 1
    elseif length > limit then
      return text:sub(1, cut) .. "..."
    end
  end
  return text
end

---Split on spaces. Double quotes group words, and inside them a backslash escapes.
---@param line string
---@return string[]
function chat.tokenize(line)
  local tokens, word = {}, nil
  local quoted, escaped = false, false
  for char in line:gmatch(".") do
    if char == " " and not quoted then
      if word then
        tokens[#tokens + 1] = table.concat(word)
      end
      word = nil
    else
      word = word or {}
      if escaped then
        word[#word + 1] = char
        escaped = false
      elseif char == "\\" and quoted then
        escaped = true
      elseif char == '"' then
        quoted = not quoted
      else
        word[#word + 1] = char
      end
    end
  end
  assert(not quoted, "unclosed quote")
  if word then
    tokens[#tokens + 1] = table.concat(word)
  end
  return tokens
end

---The text that tokenize reads back as this one word.
---@param word string
---@return string
function chat.quote(word)
  if word ~= "" and not word:find('[ "]') then
    return word
  end
  return '"' .. word:gsub('[\\"]', "\\%0") .. '"'
end

---@param text string
---@param low integer
---@param high integer
---@return integer?
function chat.parseInt(text, low, high)
  local digits = text:match("^[+-]?([0-9]+)$")
  if not digits or #digits > 9 then
    return nil
  end
  local value = tonumber(text)
  return value >= low and value <= high and value or nil
end

---Seconds in "1h30m", largest unit first. A bare number is minutes.
---@param text string
---@return integer?
function chat.parseDuration(text)
  text = lower(text)
  if text:find("^[0-9]+$") then
    text = text .. "m"
  end
  local total, previous, position = 0, math.huge, 1
  while position <= #text do
    local digits, unit, after = text:match("^([0-9]+)([wdhms])()", position)
    if not digits or #digits > 8 or UNITS[unit] >= previous then
      return nil
    end
    previous, position = UNITS[unit], after
    total = total + tonumber(digits) * previous
  end
  return total > 0 and total <= MAX_DURATION and total or nil
end

---@param seconds integer
---@param parts? integer
---@return string
function chat.formatDuration(seconds, parts)
  parts = parts or 2
  local shown = {}
  for _, unit in ipairs(UNIT_ORDER) do
    local size = UNITS[unit]
    if seconds >= size and #shown < parts then
      shown[#shown + 1] = ("%d%s"):format(math.floor(seconds / size), unit)
      seconds = seconds % size
    end
  end
  return #shown > 0 and table.concat(shown, " ") or "now"
end

---@param text string
---@return string?
function chat.playerName(text)
  local name = text:match("^@?([A-Za-z][A-Za-z0-9_]*)$")
  if name and #name >= 3 and #name <= 16 then
    return lower(name)
  end
  return nil
end

---Who is pinged, once each. An address such as bob@example is no ping.
---@param message string
---@return string[]
function chat.mentions(message)
  local names, seen = {}, {}
  for at, found in message:gmatch("()@([A-Za-z0-9_]+)") do
    local name = chat.playerName(found)
    local glued = message:sub(at - 1, at - 1):find("[A-Za-z0-9_]")
    if name and not glued and not seen[name] then
      seen[name] = true
      names[#names + 1] = name
    end
  end
  return names
end

---A command by its name, an alias, or a prefix of two letters or more.
---@param word string
---@return string?
function chat.resolve(word)
  word = lower(word)
  if ALIASES[word] then
    return ALIASES[word]
  end
  local matches = commands_starting(word)
  return #word >= 2 and #matches == 1 and matches[1] or nil
end

---@param rank string
---@param command string
---@return boolean
function chat.allowed(rank, command)
  local spec = COMMANDS[command]
  return spec ~= nil and (RANKS[rank] or 0) >= RANKS[spec.rank]
end

---@param command string
---@return string
function chat.usage(command)
  local spec = assert(COMMANDS[command], "unknown command")
  local words = { "/" .. command }
  for i, wanted in ipairs(spec.params) do
    local label = wanted.kind == "text" and wanted.name .. "..." or wanted.name
    words[#words + 1] = (i <= spec.required and "<%s>" or "[%s]"):format(label)
  end
  return table.concat(words, " ")
end

---Tab completion.
---@param typed string
---@param rank string
---@return string line as far as it is certain
---@return string[] names the commands that fit
function chat.complete(typed, rank)
  local names = {}
  if starts_with(typed, "/") then
    for _, name in ipairs(commands_starting(lower(typed:sub(2)))) do
      if chat.allowed(rank, name) then
        names[#names + 1] = name
      end
    end
  end
  return #names == 1 and "/" .. names[1] .. " " or typed, names
end

local CONVERT = {
  player = chat.playerName,
  duration = chat.parseDuration,
  count = function(word)
    return word == "stack" and 64 or chat.parseInt(word, 1, 999)
  end,
  coordinate = function(word)
    return chat.parseInt(word, -WORLD_EDGE, WORLD_EDGE)
  end,
  text = function(word)
    return word ~= "" and chat.shorten(word) or nil
  end,
  word = function(word)
    return word ~= "" and lower(word) or nil
  end,
}

local function refuse(name, reason)
  return { name = name, args = {}, error = reason }
end

---Nil for a blank line. A doubled slash says the rest aloud.
---@param line string
---@param rank? string
---@return Command?
function chat.parse(line, rank)
  line = chat.clean(line)
  if line == "" then
    return nil
  end
  if not starts_with(line, "/") or starts_with(line, "//") then
    local message = line:gsub("^/", "")
    return { name = "say", args = { message = chat.shorten(message) } }
  end
  local head, rest = line:match("^/([^ ]*) ?(.*)$")
  local name = chat.resolve(head)
  if not name then
    return refuse(chat.shorten(head, 20), "unknown command")
  end
  local spec = COMMANDS[name]
  if not chat.allowed(rank or "player", name) then
    return refuse(name, "needs " .. spec.rank)
  end
  local ok, words = pcall(chat.tokenize, rest)
  if not ok then
    return refuse(name, "unclosed quote")
  end
  local count, last = #words, #spec.params
  if last > 0 and spec.params[last].kind == "text" and count > last then
    words[last] = table.concat(words, " ", last)
    count = last
  end
  if count < spec.required or count > last then
    return refuse(name, "usage: " .. chat.usage(name))
  end
  local args = {}
  for i, wanted in ipairs(spec.params) do
    local value = DEFAULTS[wanted.name]
    if words[i] then
      value = CONVERT[wanted.kind](words[i])
      if not value then
        return refuse(name, "bad " .. wanted.kind .. ": " .. chat.quote(chat.shorten(words[i], 20)))
      end
    end
    args[wanted.name] = value
  end
  return { name = name, args = args }
end

return chat

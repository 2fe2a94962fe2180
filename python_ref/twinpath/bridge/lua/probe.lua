-- What instrumented code calls. It notes the branches taken, and how near comparisons came.
-- The copy that runs this only guides the search: no verdict rests on it.
local stack = ...
local FALSE, TRUE, BELOW, EQUAL, ABOVE, TWICE, OFTEN, SYMPTOM = 0, 1, 2, 3, 4, 5, 6, 7
local WAYS, FLOAT_EDGE, LONGEST_TEXT, MOST_KEYS, MOST_SCANS, MOST_PATTERNS =
  8, 0.0015, 300, 2000, 20, 40
local type, next, rawget = type, next, rawget

local probe = {}
local control = { probe = probe }
local known, offered, scanned, patterns, pattern_count = {}, {}, {}, {}, 0
local steps, limit, step, counts, marked, taken, named, nearest, gaps, choices
local own

local function write_to(notes)
  counts, marked, taken, named = notes.counts, notes.marked, notes.taken, notes.named
  nearest, gaps = notes.nearest, notes.gaps
end

local function new_notes()
  return { counts = {}, marked = {}, taken = {}, named = {}, nearest = {}, gaps = {} }
end

function control.start()
  steps, limit, step, own, choices = 0, math.huge, 0, new_notes(), {}
  write_to(own)
end
control.start()

-- The steps so far are free.
function control.allow(most)
  steps, limit = 0, most
end

-- What a call of another pair's does is that pair's to explore, so it leaves no trace.
function control.begin_call(number, is_own)
  step = number
  write_to(is_own and own or new_notes())
end

-- Flat lists, which cross to Python quickly.
function control.finish()
  write_to(own)
  local near = {}
  for i = 1, #nearest do
    local site = nearest[i]
    local gap = gaps[site]
    near[4 * i - 3], near[4 * i - 2], near[4 * i - 1], near[4 * i] = site, gap[1], gap[2], gap[3]
  end
  return steps, taken, named, near, choices
end

local function mark(site, way)
  local code = site * WAYS + way
  if not marked[code] then
    marked[code] = true
    local count = #taken
    taken[count + 1], taken[count + 2] = code, step
  end
end

-- A branch whose site is a name, or whose way is a key.
local function mark_named(site, way, is_key)
  local ways = marked[site .. (is_key and "=" or ":")] or {}
  marked[site .. (is_key and "=" or ":")] = ways
  if not ways[way] then
    ways[way] = true
    local count = #named
    named[count + 1], named[count + 2], named[count + 3], named[count + 4] = site, way, is_key, step
  end
end

local function note_near(site, seen, wanted, distance)
  local gap = gaps[site]
  if not gap then
    nearest[#nearest + 1], gaps[site] = site, { seen, wanted, step, distance }
  elseif distance <= gap[4] then
    gap[1], gap[2], gap[3], gap[4] = seen, wanted, step, distance
  end
end

local function offer(site, key)
  offered[site] = offered[site] or {}
  if known[key] and not offered[site][key] then
    offered[site][key] = true
    choices[#choices + 1], choices[#choices + 2] = site, key
  end
end

local function compared(site, a, b)
  local kind = type(a)
  if kind ~= type(b) then
    return
  elseif kind == "number" then
    local gap = a - b
    local distance = gap < 0 and -gap or gap
    if distance == 0 then
      mark(site, EQUAL)
    elseif distance <= FLOAT_EDGE or distance == 1 and a % 1 == 0 then
      mark(site, gap < 0 and BELOW or ABOVE)
    end
    if distance < math.huge then
      note_near(site, a, b, distance)
    end
  elseif kind == "string" and #a <= LONGEST_TEXT and #b <= LONGEST_TEXT then
    if a == b and known[a] then
      mark_named(site, a, true)
    end
    note_near(site, a, b, a == b and 2 or 1)
    if not (known[a] and known[b]) then -- or the constant could not be told from the input
      offer(site, known[b] and b or a)
    end
  end
end

function probe.enter(site)
  steps = steps + 1
  if steps > limit then
    error("out of steps", 0)
  end
  local count = (counts[site] or 0) + 1
  counts[site] = count
  if count <= 2 or count == 8 then
    mark(site, count == 1 and TRUE or count == 2 and TWICE or OFTEN)
  end
  return nil
end

function probe.test(site, value)
  mark(site, value and TRUE or FALSE)
  return value
end

local function verdict(site, a, b, holds)
  mark(site, holds and TRUE or FALSE)
  compared(site, a, b)
  return holds
end

-- stylua: ignore start
function probe.lt(site, a, b) return verdict(site, a, b, a < b) end
function probe.le(site, a, b) return verdict(site, a, b, a <= b) end
function probe.gt(site, a, b) return verdict(site, a, b, a > b) end
function probe.ge(site, a, b) return verdict(site, a, b, a >= b) end
function probe.eq(site, a, b) return verdict(site, a, b, a == b) end
function probe.ne(site, a, b) return verdict(site, a, b, a ~= b) end
-- stylua: ignore end

function probe.both(site, a, ...)
  local b = ...
  if type(a) == "number" and type(b) == "number" then
    verdict(site, a, b, a < b)
  end
  return a, ...
end

function probe.times(_, a, b)
  if type(a) == "number" and type(b) == "number" then
    local size = (a + 0.0) * b
    if (size > 2 ^ 53 or size < -2 ^ 53) and a % 1 == 0 and b % 1 == 0 then
      mark_named("digits", SYMPTOM, false)
    end
  end
  return a * b
end

local function scan(site, container)
  local scans = scanned[site] or { count = 0 }
  scanned[site] = scans
  if scans.count < MOST_SCANS and not scans[container] then
    scans.count, scans[container] = scans.count + 1, true
    local count = 0
    for key in next, container do
      count = count + 1
      if count > MOST_KEYS then
        return
      end
      offer(site, key)
    end
  end
end

function probe.at(site, container, key)
  local value, kind = container[key], type(key)
  if type(container) ~= "table" then
    return value
  elseif kind == "string" and #key <= LONGEST_TEXT or kind == "number" and not container[1] then
    mark(site, value == nil and FALSE or TRUE)
    if value ~= nil and known[key] then
      mark_named(site, key, true)
    end
    note_near(site, key, key, value == nil and 1 or 2)
    scan(site, container)
  end
  return value
end

local function watch_pattern(subject, pattern, is_plain, find)
  if type(subject) ~= "string" or type(pattern) ~= "string" or #subject > LONGEST_TEXT then
    return
  end
  local spelled = is_plain and string.gsub(pattern, "%p", "%%%0") or pattern
  if not is_plain and not known[pattern] and find(pattern, "[%^%$%(%)%%%.%[%]%*%+%-%?]") then
    mark_named("pattern", SYMPTOM, false)
  end
  if not patterns[spelled] and (known[pattern] or pattern_count < MOST_PATTERNS) then
    patterns[spelled], pattern_count = true, pattern_count + 1
  end
  if patterns[spelled] then
    local ok, found = pcall(find, subject, spelled)
    mark_named(spelled, ok and found and TRUE or FALSE, false)
    note_near(spelled, subject, spelled, ok and found and 2 or 1)
  end
end

-- Gives the port's own copies of the libraries functions that take notes.
function control.watch(env)
  for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
    local original, find = env.string[name], string.find
    env.string[name] = function(...)
      local subject, pattern, third, fourth = ...
      watch_pattern(subject, pattern, name == "find" and fourth, find)
      if name == "gsub" and type(third) == "string" and not known[third] and find(third, "%%") then
        mark_named("percent", SYMPTOM, false)
      end
      return original(...)
    end
  end
  function env.string.sub(text, first, last)
    if type(last) == "number" and last < 0 then
      mark_named("end", SYMPTOM, false)
    end
    return string.sub(text, first, last)
  end
  function env.table.sort(list, before)
    local checks = 0
    return table.sort(list, before and function(a, b)
      local holds = before(a, b)
      checks = checks + 1
      if holds and checks < 100 and before(b, a) then
        mark_named("order", SYMPTOM, false)
      end
      return holds
    end)
  end
end

function control.know(constants)
  for _, value in ipairs(constants) do
    known[value] = true
  end
end

-- The strings and keys in every table that loading has left within reach of `roots`.
function control.tables(roots, env)
  local found, seen = {}, { [probe] = true, [env] = true }
  local function visit(value, depth)
    local kind = type(value)
    if kind == "string" or kind == "number" and value == value and depth < 0 then
      found[#found + 1], known[value] = value, true
    elseif depth < 0 or depth > 12 or seen[value or false] or #found > 20 * MOST_KEYS then
      return
    elseif kind == "table" then
      seen[value] = true
      for key, item in next, value do
        local is_data = type(item) ~= "function" and (type(key) == "string" or not rawget(value, 1))
        visit(is_data and key, -1)
        visit(item, depth + 1)
      end
    elseif kind == "function" and debug.getupvalue and stack.files[stack.defined(value)] then
      seen[value] = true
      for i = 1, debug.getinfo(value, "u").nups do
        visit(select(2, debug.getupvalue(value, i)), depth + 1)
      end
    end
  end
  visit(roots, 0)
  return found
end

return control

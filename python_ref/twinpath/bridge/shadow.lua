-- For a port's second copy: `pairs` and `next` in another order, and a trace of the lines reached.
local MOST_LINES_A_CALL = 200000

local shadow = { reordered = false, partial = false, lines = {}, overrides = {} }

-- Every engine walks a plain sequence in order, and ports rely on that, so it is left alone.
local function keys_of(subject)
  local keys, in_sequence = {}, true
  for key in next, subject do
    keys[#keys + 1] = key
    in_sequence = in_sequence and key == #keys
  end
  if not in_sequence and #keys > 1 then
    shadow.reordered = true
    for i = 1, math.floor(#keys / 2) do
      keys[i], keys[#keys + 1 - i] = keys[#keys + 1 - i], keys[i]
    end
  end
  return keys
end

local function first_from(subject, keys, at)
  for i = at, #keys do
    if rawget(subject, keys[i]) ~= nil then
      return keys[i], rawget(subject, keys[i]), i
    end
  end
  return nil
end

function shadow.overrides.pairs(subject)
  if pairs(subject) ~= pairs({}) then
    return pairs(subject) -- it has a __pairs of its own
  end
  local keys, at = keys_of(subject), 0
  local function advance()
    local key, value
    key, value, at = first_from(subject, keys, at + 1)
    return key, value
  end
  return advance, subject, nil
end

local walks = setmetatable({}, { __mode = "k" })

function shadow.overrides.next(subject, last)
  local walk = walks[subject]
  if last == nil or not (walk and walk.places[last]) then
    walk = { keys = keys_of(subject), places = {} }
    for at, key in ipairs(walk.keys) do
      walk.places[key] = at
    end
    walks[subject] = walk
  end
  local key, value = first_from(subject, walk.keys, last == nil and 1 or walk.places[last] + 1)
  if key == nil then
    return nil
  end
  return key, value
end

local function lines_of(source)
  shadow.lines[source] = shadow.lines[source] or {}
  return shadow.lines[source]
end

local known = setmetatable({}, { __mode = "k" })

-- Lists the lines of every function that can be reached from a value, called or not.
function shadow.discover(value)
  if (type(value) ~= "table" and type(value) ~= "function") or known[value] then
    return
  end
  known[value] = true
  if type(value) == "table" then
    for _, item in next, value do
      shadow.discover(item)
    end
    return
  end
  local info = debug.getinfo(value, "SLu")
  if info.source:byte(1) == 64 then
    local lines = lines_of(info.source)
    for line in pairs(info.activelines) do
      lines[line] = lines[line] or false
    end
    for i = 1, info.nups do
      local _, upvalue = debug.getupvalue(value, i)
      shadow.discover(type(upvalue) == "function" and upvalue)
    end
  end
end

local traced = 0

local function on_line(_, line)
  local info = debug.getinfo(2, "Sf")
  traced = traced + 1
  if traced > MOST_LINES_A_CALL then
    shadow.partial = true
    debug.sethook()
  elseif info.source:byte(1) == 64 then
    shadow.discover(info.func)
    lines_of(info.source)[line] = true
  end
end

function shadow.start()
  traced = 0
  debug.sethook(on_line, "l")
end

function shadow.stop()
  debug.sethook()
end

-- A hook belongs to one coroutine, and never fires in compiled code.
for _, name in ipairs({ "create", "wrap" }) do
  local original = coroutine[name]
  rawset(coroutine, name, function(body)
    return original(function(...)
      debug.sethook(on_line, "l")
      return body(...)
    end)
  end)
end
if jit then
  jit.off()
end

return shadow

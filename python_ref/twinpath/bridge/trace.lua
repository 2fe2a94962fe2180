-- Notes which lines of the user's files are reached. Their chunk names start with @, byte 64.
local MOST_LINES_A_CALL = 500000

local trace = { partial = false, lines = {} }

local function lines_of(source)
  trace.lines[source] = trace.lines[source] or {}
  return trace.lines[source]
end

local known = setmetatable({}, { __mode = "k" })
-- By line number: how many files have yet to reach it. At 0 the hook need not ask which file.
local waiting = {}

-- Lists the lines of every function that can be reached from a value, called or not.
function trace.discover(value)
  if (type(value) ~= "table" and type(value) ~= "function") or known[value] then
    return
  end
  known[value] = true
  if type(value) == "table" then
    for _, item in next, value do
      trace.discover(item)
    end
    return
  end
  local info = debug.getinfo(value, "SLu")
  if info.source:byte(1) == 64 then
    local lines = lines_of(info.source)
    for line in pairs(info.activelines) do
      if lines[line] == nil then
        lines[line], waiting[line] = false, (waiting[line] or 0) + 1
      end
    end
    for i = 1, info.nups do
      local _, upvalue = debug.getupvalue(value, i)
      trace.discover(type(upvalue) == "function" and upvalue)
    end
  end
end

local traced = 0

local function on_line(_, line)
  traced = traced + 1
  if traced > MOST_LINES_A_CALL then
    trace.partial = true
    debug.sethook()
  elseif waiting[line] ~= 0 then
    local info = debug.getinfo(2, "Sf")
    trace.discover(info.func)
    local lines = trace.lines[info.source]
    if lines and lines[line] == false then
      lines[line], waiting[line] = true, waiting[line] - 1
    end
  end
end

function trace.start()
  traced = 0
  debug.sethook(on_line, "l")
end

function trace.stop()
  debug.sethook()
end

-- A hook belongs to one coroutine, and never fires in compiled code.
for _, name in ipairs({ "create", "wrap" }) do
  local original = coroutine[name]
  rawset(coroutine, name, function(body)
    return original(function(...)
      trace.start()
      return body(...)
    end)
  end)
end
if jit then
  jit.off()
end

return trace

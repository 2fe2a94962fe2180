-- Runs recorded cases against a port, with nothing but a strict sandbox's functions.
-- `headers` holds what the runner asked about the port's functions when the cases were recorded.
local new_runner, new_members, headers, host = ...
local SHOWN_A_FUNCTION = 3
local unpack = table.unpack or unpack

local function protected(ok, ...)
  if ok then
    return { n = select("#", ...), ... }
  end
  return nil, tostring((...))
end

local members = new_members(function(_, name)
  return headers[name] or { parameters = {}, types = {} }
end)
local runner = new_runner(function(...)
  return protected(pcall(...))
end, members, host)

-- Marks on expected values that are not compared as plain data.
local marks, OBJECT, NODE = { NOT_FOUND = {}, ANY = {} }, {}, {}

function marks.object(fields)
  return setmetatable(fields, OBJECT)
end

-- A table that Python can change. What it holds is in `tables`, under its number.
function marks.node(number)
  return setmetatable({ number }, NODE)
end

local tables, tolerance
local twin_of, owner_of -- by a node's number, and by a table: those that one look has paired

local function show(value, depth)
  value = runner.plain(value) or value
  if type(value) == "number" then
    return string.format("%.17g", value)
  elseif type(value) ~= "table" then
    return type(value) == "string" and string.format("%q", value) or tostring(value)
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for key, item in next, value do
    parts[#parts + 1] = "[" .. show(key, 0) .. "] = " .. show(item, depth - 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same_number(want, got)
  local gap = math.abs(want - got)
  return want == got
    or (want ~= want and got ~= got)
    or (gap < math.huge and gap <= tolerance * math.max(1, math.abs(want), math.abs(got)))
end

local difference

local function node_difference(number, got, path)
  if type(got) == "table" then
    local twin, owner = twin_of[number], owner_of[got]
    if twin and rawequal(twin[1], got) then
      return nil
    elseif twin then
      return twin[2] .. " and " .. path .. " are one table in Python, and two here"
    elseif owner then
      return owner .. " and " .. path .. " are one table here, and two in Python"
    end
    twin_of[number], owner_of[got] = { got, path }, path
  end
  return difference(tables[number], got, path)
end

local function object_difference(want, got, path)
  for _, field in ipairs(want) do
    local found = difference(field[2], (runner.field(got, field[1])), path .. "." .. field[1][1])
    if found then
      return found
    end
  end
  return got == nil and path .. " is an object in Python and nil here" or nil
end

local function table_difference(want, got, path)
  for _, side in ipairs({ want, got }) do
    for key, item in next, side do
      local is_extra = want[key] == nil and type(item) ~= "function" -- a record may carry methods
      local found = (rawequal(side, want) or is_extra)
        and difference(want[key], rawget(got, key), path .. "[" .. show(key, 0) .. "]")
      if found then
        return found
      end
    end
  end
end

function difference(want, got, path)
  local mark = type(want) == "table" and getmetatable(want)
  local plain, kind = runner.plain(got)
  if rawequal(want, marks.ANY) or kind == "vector" and string.find(path, "^argument") then
    return nil -- a vector was rounded on its way in, and nothing can change it
  elseif mark == NODE then
    return node_difference(want[1], got, path)
  elseif kind == "vector" and type(want) == "table" and not mark then
    want = {
      x = want.x or want.X or want[1],
      y = want.y or want.Y or want[2],
      z = want.z or want.Z or want[3],
    }
  end
  got = plain or got
  if rawequal(want, marks.NOT_FOUND) then
    return got ~= nil and difference(got == 0 and 0 or -1, got, path)
  elseif mark == OBJECT then
    return object_difference(want, got, path)
  elseif type(want) == "table" and type(got) == "table" then
    return table_difference(want, got, path)
  elseif type(want) == "number" and type(got) == "number" and same_number(want, got) then
    return nil
  end
  return want ~= got
    and path .. " is " .. show(want, 2) .. " in Python and " .. show(got, 2) .. " here"
end

local function begin_look(changes)
  twin_of, owner_of = {}, {}
  for number, entries in pairs(changes or {}) do
    tables[number] = entries
  end
end

-- A Python tuple may be one table here, or several values.
local function result_difference(wanted, values, path)
  local got = { unpack(values, 1, values.n) }
  if wanted.tuple and values.n == 1 and type(got[1]) == "table" then
    local paired = { twin_of, owner_of }
    begin_look()
    local is_one_table = not difference(wanted.result, got[1], path)
    twin_of, owner_of = paired[1], paired[2]
    got = is_one_table and got[1] or got
  elseif not wanted.tuple then
    return difference(wanted.result, got[1], path)
      or not rawequal(wanted.result, marks.ANY) and difference(nil, got[2], path .. "[2]")
  end
  got.n = not rawequal(got, values[1]) and wanted.result.n or got.n
  return difference(wanted.result, got, path)
end

-- What a call gave and was given, as that is now.
local function held_difference(wanted, call, of_call)
  local found = call.values and result_difference(wanted, call.values, "result" .. of_call)
  for at = 1, call.count do
    local want = wanted.arguments and wanted.arguments[at]
    found = found or want and difference(want, call.arguments[at], "argument " .. at .. of_call)
  end
  return found
end

-- The values of `recall` earlier calls are looked at too.
local function call_difference(answers, call, at, recall)
  local wanted = answers[at]
  if call.lacks then
    return "there is no such " .. call.lacks .. " here"
  elseif (call.error ~= nil) ~= (wanted.raises or false) then
    return wanted.raises and "Python raised an error" or "raised " .. call.error
  end
  for _, event in ipairs(wanted.events or {}) do
    begin_look(event.changes)
  end
  begin_look(wanted.changes)
  local found = difference(wanted.event_count, call.event_count, "the count of callbacks")
    or held_difference(wanted, call, "")
  for earlier = at - 1, math.max(at - recall, 1), -1 do
    found = found
      or held_difference(answers[earlier], runner.calls[earlier], " of call " .. earlier)
  end
  return found
end

local function event_difference(wanted, call, source, arguments)
  call.event_count = (call.event_count or 0) + 1
  local event = wanted.events and wanted.events[call.event_count]
  if not event or rawequal(wanted.event_count, marks.ANY) then
    return nil
  end
  begin_look(event.changes)
  arguments.n = nil
  return difference(event.source, source, "the callback")
    or difference(event.arguments, arguments, "argument list of the callback")
end

-- `case` makes a script, its answers, and how many earlier calls are looked at after each.
local function run_case(case)
  local script, answers, recall = case()
  local found
  local function note(call, at, wrong)
    if wrong then
      local given = string.sub(show((case()).calls[at][3], 4), 1, 400)
      found = "call " .. at .. ", " .. call.name .. ", with " .. given .. ": " .. wrong
    end
  end
  tables = {}
  runner.prepare(script)
  local ok, stop = pcall(runner.play, script, function(call, at)
    local reach = recall and at == #answers and at or recall or 0
    note(call, at, not found and answers[at] and call_difference(answers, call, at, reach))
  end, function(call, source, arguments)
    local at = #runner.calls
    note(call, at, not found and event_difference(answers[at], call, source, arguments))
  end)
  return found or not ok and (type(stop) == "table" and stop.message or tostring(stop))
end

local function run(suites)
  local passed, differed = 0, 0
  for _, suite in ipairs(suites) do
    local cases, wrong = suite.cases(), 0
    tolerance = suite.tolerance
    for number, case in ipairs(cases) do
      local found = run_case(case)
      wrong = wrong + (found and 1 or 0)
      if found and wrong <= SHOWN_A_FUNCTION then
        print("DIFFERS " .. suite.name .. ", case " .. number .. ", " .. found)
      end
    end
    print(
      (wrong == 0 and "ok " or "FAILED ")
        .. suite.name
        .. ": "
        .. (#cases - wrong)
        .. " of "
        .. #cases
    )
    passed, differed = passed + #cases - wrong, differed + wrong
  end
  local summary = "twinpath selftest: " .. passed .. " passed, " .. differed .. " differed"
  print(summary)
  if differed > 0 then
    error(summary, 0)
  end
  return passed
end

return run, marks, runner

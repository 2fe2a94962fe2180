-- Runs recorded cases against a port, with nothing but a strict sandbox's functions.
local objects, class_holders = ...
local unpack = table.unpack or unpack
local SHOWN_A_FUNCTION = 3

local function pack(...)
  return { n = select("#", ...), ... }
end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copied = {}
  for key, item in pairs(value) do
    copied[key] = copy(item)
  end
  return setmetatable(copied, getmetatable(value))
end

-- Marks on expected values that are not compared exactly.
local marks, OBJECT = { NOT_FOUND = {} }, {}

function marks.object(fields)
  return setmetatable(fields, OBJECT)
end

local function dress(name, record)
  for _, holder in ipairs({ class_holders[1] or {}, class_holders[2], class_holders[3] }) do
    local class = type(holder) == "table" and rawget(holder, name)
    if type(class) == "table" then
      return objects.dresser(class)(record)
    end
  end
  return record
end

local function show(value, depth)
  if type(value) == "number" then
    return string.format("%.17g", value)
  elseif type(value) ~= "table" then
    return type(value) == "string" and string.format("%q", value) or tostring(value)
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = "[" .. show(key, 0) .. "] = " .. show(item, depth - 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same_number(want, got, tolerance)
  local gap = math.abs(want - got)
  return want == got
    or (want ~= want and got ~= got)
    or (gap < math.huge and gap <= tolerance * math.max(1, math.abs(want), math.abs(got)))
end

local function difference(want, got, tolerance, path)
  if want == marks.NOT_FOUND then
    return got ~= nil and difference(got == 0 and 0 or -1, got, 0, path)
  elseif type(want) == "table" and getmetatable(want) == OBJECT then
    for _, field in ipairs(want) do
      local value = objects.member(got, unpack(field[1]))
      local found = difference(field[2], value, tolerance, path .. "." .. field[1][1])
      if found then
        return found
      end
    end
  elseif type(want) == "table" and type(got) == "table" then
    for _, side in ipairs({ want, got }) do
      for key in pairs(side) do
        local at = path .. "[" .. show(key, 0) .. "]"
        local found = (side == want or want[key] == nil)
          and difference(want[key], rawget(got, key), tolerance, at)
        if found then
          return found
        end
      end
    end
  elseif
    type(want) ~= "number"
    or type(got) ~= "number"
    or not same_number(want, got, tolerance)
  then
    return want ~= got
      and path .. " is " .. show(want, 2) .. " in Python and " .. show(got, 2) .. " here"
  end
end

-- `results` is as pcall gave them. A Python tuple may be one table here, or several values.
local function result_difference(step, results, tolerance)
  local got = { unpack(results, 2, results.n) }
  local found = difference({ step.result }, got, tolerance, "values")
  if found and step.tuple then
    got.n = step.result.n
    return difference(step.result, got, tolerance, "values") and found
  end
  return found
end

-- The object's own method, or the function beside its constructor, or a field for a property.
local function method_of(subject, suite, step)
  local own = objects.member(subject, unpack(step.names))
  if type(own) == "function" then
    return own
  end
  local beside = not (step.is_property and own ~= nil)
    and objects.member(suite.owner, unpack(step.names))
  return beside or step.is_property and function()
    return own
  end
end

-- The first items of an iterator or a list, where Python gave a generator.
local function drained(most, first, ...)
  local items = {}
  if type(first) == "function" or type(first) == "thread" then
    local advance = objects.stepper(first, ...)
    while #items < most do
      local values = pack(advance())
      if values[1] == nil then
        break
      end
      items[#items + 1] =
        copy(values.n == 1 and values[1] or values.n > 1 and { unpack(values, 1, values.n) })
    end
  elseif type(first) == "table" and #first > most then
    for i = 1, most do
      items[i] = first[i]
    end
  else
    return first, ...
  end
  return items
end

local function run_case(suite, steps)
  local subject
  for at, step in ipairs(steps) do
    local arguments = copy(step.arguments)
    local callee = at == 1 and suite.callee or method_of(subject, suite, step)
    local results
    if at == 1 and suite.takes_self or at > 1 and not step.is_closure then
      results = pack(pcall(callee, subject or suite.owner, unpack(arguments, 1, step.count)))
    else
      results = pack(pcall(callee, unpack(arguments, 1, step.count)))
    end
    if step.drain and results[1] then
      results = pack(pcall(drained, step.drain, unpack(results, 2, results.n)))
    end
    if at == 1 then
      subject = results[2]
    elseif rawequal(results[2], subject) then
      results = pack(true, "<the object itself>")
    end
    local found
    if results[1] == (step.raises or false) then
      found = step.raises and "Python raised an error" or "raised " .. tostring(results[2])
    elseif not step.raises then
      found = not (suite.is_class and at == 1) and result_difference(step, results, suite.tolerance)
        or difference(step.after or step.arguments, arguments, suite.tolerance, "arguments")
    end
    found = found or step.fields and difference(step.fields, subject, suite.tolerance, "it")
    if found then
      return "step " .. at .. " with " .. show(step.arguments, 4):sub(1, 400) .. ": " .. found
    end
  end
end

local function run(suites)
  local passed, differed = 0, 0
  for _, suite in ipairs(suites) do
    local cases, wrong = suite.cases(), 0
    for number, case in ipairs(cases) do
      local found = run_case(suite, case())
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

return run, marks, dress

-- Answers instance.py: loads a port in a sandbox, and has the runner call it.
local ask, wire = ...
local compile = loadstring or load
local OUT_OF_MEMORY = 86 -- as pool.py has it

local function part(name, ...)
  return assert(compile(ask("support", name), "=" .. name))(...)
end

local stack, headers = part("lua/stack"), {}
local port, sandbox, order, probes, runner

local function header(subject, name)
  local file, first, last = stack.defined(subject)
  local key = file .. ":" .. first .. ":" .. name
  headers[key] = headers[key] or ask("header", name, file, first, last)
  return headers[key]
end

-- Functions that came from Python, and objects that stay here.
local callbacks, sources, objects = {}, {}, {}

function wire.revive.F(read)
  local source = read()
  callbacks[source] = callbacks[source] or assert(compile("return " .. source, "=(callback)"))()
  sources[callbacks[source]] = source
  return callbacks[source]
end

function wire.revive.H(read)
  return objects[read()]
end

function wire.revive.N(read)
  local name = read()
  return runner.dress(name, read())
end

function wire.revive.O(read)
  local made, keys = read(), read()
  return order and order.inserted and order.inserted(made, keys) or made
end

local function is_object(subject)
  for _, field in next, subject do
    if type(field) == "function" then
      return true
    end
  end
  return getmetatable(subject) ~= nil
end

function wire.special(value, kind)
  if kind == "function" then
    return sources[value] and { "function", sources[value] }
  elseif kind ~= "table" then
    local plain, tag = runner.plain(value)
    return plain and { tag, plain }
  elseif port and port.keeps_objects and is_object(value) then
    objects[#objects + 1] = value
    return { "handle", #objects }
  end
end

local function run_file(file, ...)
  local chunk, message = sandbox.load_file(file)
  if not chunk then
    error({ kind = "syntax", message = message }, 0)
  end
  local results, problem, frames = stack.protect(chunk, ...)
  if not results then
    error({ kind = "load", message = problem, traceback = frames }, 0)
  end
  return results
end

local function check_seal()
  local name = port.sealed and sandbox.changed_global()
  if name then
    local where = sandbox.notes.written[name] or port.file
    error({ kind = "global", message = where .. ": sets the global " .. name }, 0)
  end
end

-- LuaJIT takes no memory limit, and only on Linux can its process have one. So at the end of each
-- collection, it looks at what is left. An error from there would be dropped.
local function watch_memory()
  getmetatable(newproxy(true)).__gc = function()
    if collectgarbage("count") > port.megabytes * 1024 then
      os.exit(OUT_OF_MEMORY)
    end
    watch_memory()
  end
end

local requests = {}

function requests.load(settings)
  port = settings
  if jit then
    watch_memory()
    -- With the usual room, a large port that gets varied inputs is compiled over and over.
    jit.opt.start("maxtrace=8000", "maxmcode=16384")
  end
  if jit and not port.jit then
    jit.off()
  end
  order = port.ordered and part("lua/order", port.backwards)
  if order and port.keeps_insertion_order then
    part("lua/insertion", order)
  end
  probes = port.probed and part("lua/probe", stack)
  sandbox = part("lua/sandbox", port, ask, stack, order, probes)
  for _, name in ipairs(port.stand_ins) do
    part("hosts/lua/" .. name, sandbox, order, part)
  end
  runner = part("lua/runner", stack.protect, header, sandbox.open())
  if port.prelude then
    run_file(port.prelude)
  end
  sandbox.after_prelude()
  local locals = {}
  local module, refusal = sandbox.port_from(port.name, run_file(port.file, port.name, locals))
  if refusal then
    error({ kind = "load", message = refusal }, 0)
  end
  local globals = sandbox.made()
  runner.find_classes(port.classes, module, globals, locals)
  local roots = port.has_helpers and {} or { globals, module, locals }
  local constants = probes and probes.tables(roots, sandbox.env)
  if port.driver then
    module = run_file(port.driver, module)[1]
  end
  check_seal()
  runner.open(module, globals)
  sandbox.has_loaded = true
  -- A global made while loading is a definition. One made by a call is evidence of a leak.
  sandbox.notes.written = {}
  return runner.functions, constants
end

local function snapshot(values, count, what, step, where)
  local ok, taken = pcall(wire.snapshot, values, count)
  if not ok and type(taken) == "table" then
    local message = where .. ": " .. what .. " of " .. step.name .. " " .. taken.unconvertible
    error({ kind = "value", message = message }, 0)
  end
  return ok and taken or error(taken, 0)
end

function requests.call(call, steps)
  local replies = {}
  local where = not call.subject and runner.functions[call.name] or { where = port.file }
  if probes then
    probes.start(steps)
  elseif order then
    order.used = false
  end
  runner.call(call, function(step, reply)
    check_seal()
    if reply.values then
      reply.values = snapshot(reply.values, reply.values.n, "the result", step, where.where)
      reply.arguments = snapshot(step.arguments, step.count, "an argument", step, where.where)
    end
    local fields = {}
    for _, name in ipairs(step.fields or {}) do
      local is_plain, taken = pcall(wire.snapshot, { reply.fields[name] }, 1)
      fields[name] = is_plain and taken or nil
    end
    reply.fields, replies[#replies + 1] = fields, reply
    if probes then
      probes.next_call()
    end
  end)
  return replies, order and order.used
end

function requests.version()
  return _VERSION
end

function requests.trace()
  return probes.finish()
end

function requests.notes()
  return sandbox.notes, runner.notes
end

-- The first value is nil, or what stopped the request.
local function settled(ok, first, ...)
  if ok then
    return nil, first, ...
  end
  return type(first) == "table" and first or error(first, 0)
end

return function(name, ...)
  return settled(pcall(requests[name], ...))
end

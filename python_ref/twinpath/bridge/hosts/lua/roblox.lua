-- What Roblox adds to Luau, and its rules for a ModuleScript.
local sandbox, _, part = ...
local env, scopes = sandbox.env, {}
local roblox = part("hosts/lua/roblox_instances", sandbox.ask_project, sandbox.run_file)

-- A live game is compiled at this level, which inlines small functions. Studio is not.
sandbox.optimization = "2"
env._VERSION, env.warn, env.shared, env.ypcall = "Luau", env.print, {}, pcall
env.tick, env.time, env.elapsedTime = os.time, os.clock, os.clock
for name in ("profilebegin profileend setmemorycategory resetmemorycategory"):gmatch("%a+") do
  env.debug[name] = env.print
end

-- These came to Roblox after pluau's Luau.
env.math.e, env.math.nan, env.math.tau = math.exp(1), 0 / 0, 2 * math.pi
env.math.sqrt2, env.math.phi = math.sqrt(2), (1 + math.sqrt(5)) / 2
-- stylua: ignore start
function env.math.isnan(x) return x + 0 ~= x + 0 end
function env.math.isinf(x) return math.abs(x) == math.huge end
function env.math.isfinite(x) return math.abs(x) < math.huge end
function env.vector.lerp(a, b, share) return share == 1 and b or a + (b - a) * share end
-- stylua: ignore end

function env.collectgarbage(option)
  return option == "count" and collectgarbage(option) or error("only 'count' is allowed", 2)
end

function env.typeof(value)
  return roblox.numbers[value or false] and "Instance" or typeof(value)
end

function env.require(module)
  local value, problem
  if type(module) == "string" then
    value, problem = roblox.find(module, sandbox.caller())
    module = value or error('require("' .. module .. '") is refused: ' .. problem, 2)
  elseif not roblox.numbers[module or false] then
    error("require needs a ModuleScript, not a " .. typeof(module), 2)
  end
  value, problem = roblox.require(module)
  if problem then
    error(problem, 2)
  end
  return value
end

env._G = setmetatable({}, {
  __index = function(_, name)
    for _, globals in ipairs(scopes) do
      if rawget(globals, name) ~= nil then
        sandbox.note("missing", "_G." .. tostring(name))
      end
    end
  end,
})

function sandbox.lazy_global(name)
  return name == "game" and roblox.game() or nil
end

-- A prelude's globals stand in for the host's, so every script sees them. A script's are its own.
function sandbox.after_prelude()
  for _, library in pairs(sandbox.loaded) do
    table.freeze(library)
  end
  table.freeze(getmetatable(""))
  function sandbox.globals_of(file)
    scopes[#scopes + 1] = table.clone(env)
    return sandbox.watched(scopes[#scopes], function(name)
      return name == "script" and roblox.script(file) or sandbox.lazy_global(name)
    end)
  end
end

function sandbox.port_from(_, results)
  roblox.values[sandbox.file] = results
  if
    string.find(sandbox.file, "%.server%.luau?$") or string.find(sandbox.file, "%.client%.luau?$")
  then
    return nil, sandbox.file .. ": this is a script, which nothing can require; use a ModuleScript"
  end
  return results[1], roblox.refusal(sandbox.file, results.n)
end

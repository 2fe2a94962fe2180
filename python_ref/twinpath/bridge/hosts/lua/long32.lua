-- Lua 5.1 and 5.2 format a whole number as C's long, which has 32 bits on Windows and in
-- WebAssembly. The host runs there too, so a number that would come out wrong there is an error.
local sandbox = ...

local format, gmatch = string.format, string.gmatch
local SIGNED, UNSIGNED = { -2 ^ 31, 2 ^ 31 }, { 0, 2 ^ 32 }
local RANGES = { d = SIGNED, i = SIGNED, o = UNSIGNED, u = UNSIGNED, x = UNSIGNED, X = UNSIGNED }

local function checked_format(pattern, ...)
  local taken = 0
  for letter in gmatch(type(pattern) == "string" and pattern or "", "%%[-+ #%d.]*(.)") do
    taken = letter == "%" and taken or taken + 1
    local range = RANGES[letter]
    local number = range and tonumber(select(taken, ...) or "")
    if number and (number <= range[1] - 1 or number >= range[2]) then
      local problem = '"%%%s" of %.0f is wrong on Windows and in WebAssembly, where it has 32 bits'
      error(format(problem, letter, number), 2)
    end
  end
  return format(pattern, ...)
end

-- LuaJIT has a formatter of its own.
if not jit then
  sandbox.env.string.format = checked_format
end

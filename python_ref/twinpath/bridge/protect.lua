-- Calls a function. Returns its packed results, or nil, the error and the user's stack frames.
local unpack = table.unpack or unpack
local DEEPEST_FRAME = 12

local function pack(...)
  return { n = select("#", ...), ... }
end

local frames

local function on_error(message)
  for level = 2, DEEPEST_FRAME do
    local info = debug.getinfo(level, "Sln")
    if info and info.source:byte(1) == 64 then
      local name = info.name and info.name ~= "twinpath_callee" and ": in " .. info.name or ""
      frames[#frames + 1] = info.source:sub(2) .. ":" .. info.currentline .. name
    end
  end
  return message
end

return function(twinpath_callee, ...)
  local arguments = pack(...)
  frames = {}
  local ok, result = xpcall(function()
    return pack(twinpath_callee(unpack(arguments, 1, arguments.n)))
  end, on_error)
  if ok then
    return result, nil, nil
  end
  return nil, tostring(result), frames
end

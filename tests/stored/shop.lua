local Purse = {}
Purse.__index = Purse

function Purse.new(start)
  return setmetatable({ _total = start }, Purse)
end

function Purse:add(amount)
  return self._total + amount
end

local function nothing()
  return 0
end

return { worth = nothing, roll = nothing, Purse = Purse }

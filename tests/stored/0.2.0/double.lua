-- Written by `twinpath port` from double.py
-- Once you edit it, only --force writes over it. Checksum: 85b84f5688b47a56

---@param n integer
---@return integer
local function double(n)
  return 2 * n
end

return { double = double }

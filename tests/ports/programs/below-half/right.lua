local function nearest(x)
  local size = math.abs(x)
  local whole = math.floor(size)
  if size - whole >= 0.5 then
    whole = whole + 1
  end
  return x < 0 and -whole or whole
end
return { nearest = nearest }

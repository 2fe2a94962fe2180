local function nearest(x)
  if x < 0 then
    return -math.floor(0.5 - x)
  end
  return math.floor(x + 0.5)
end
return { nearest = nearest }

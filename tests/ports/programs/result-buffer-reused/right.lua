local out = {}
return {
  neighbours = function(x, y)
    local out = {} -- fresh
    out[1], out[2] = x + 1, y
    return out
  end,
}

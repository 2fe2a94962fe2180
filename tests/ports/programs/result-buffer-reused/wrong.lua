local out = {}
return {
  neighbours = function(x, y)
    out[1], out[2] = x + 1, y
    return out
  end,
}

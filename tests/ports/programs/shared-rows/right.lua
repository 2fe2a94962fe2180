return {
  grid = function(h)
    local g, row = {}, { 0, 0 }
    for y = 1, math.max(0, math.min(h, 5)) do
      g[y] = { 0, 0 }
    end
    return g
  end,
}

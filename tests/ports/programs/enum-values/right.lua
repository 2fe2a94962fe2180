return {
  Tile = { FLOOR = 0, WALL = 1 },
  solid = function(t)
    return t == 1
  end,
}

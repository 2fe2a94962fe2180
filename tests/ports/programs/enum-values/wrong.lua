return {
  Tile = { FLOOR = 1, WALL = 2 },
  solid = function(t)
    return t == 1
  end,
}

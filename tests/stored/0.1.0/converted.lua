-- A 4 x 2 map for twinpath's parse_grid, from 'level.txt.'
return [[
..#9
~*.1
]]

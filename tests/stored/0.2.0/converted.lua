-- A 4 x 2 map for twinpath's parse_grid, from 'level.txt.'
return [[
twinpath world 2
moves eight
layer 1
..#9
~*.1
]]

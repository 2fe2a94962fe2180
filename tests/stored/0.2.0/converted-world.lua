-- A 4 x 3 x 2 map for twinpath's parse_grid, from 'world.txt.'
return [[
twinpath world 2
moves eight
diagonal_cost 70
mark D blocked
mark f 2 opaque
layer 1
..f.
.#D.
~9*.
layer 2
....
.##.
....
link 1,1,1 2,1,1 blocked
link 1,1,1 1,1,2 3 tag=ladder%20%C3%A9%0A
link 4,3,2 4,3,1 1 tag=
]]

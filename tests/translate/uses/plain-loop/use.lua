local m = ...
for _ = 1, 200 do
  m.regen(0, 100)
end
assert(m.regen(0, -3022314676) == 0)

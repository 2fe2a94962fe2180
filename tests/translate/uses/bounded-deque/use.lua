local m = ...
local log = m.new_log()
for i = 1, 5 do
  m.say(log, i)
end
assert(#log == 2 and log[1] == 4)

-- The time, which the game gives.

local CLOCK = {}

-- Tells the port how to read the time: `now` gives it in seconds.
local function set_clock(now)
  CLOCK.now = now
end

-- Python's time.time() and its kin. Without `set_clock`, it moves in whole seconds.
local function clock()
  local now = CLOCK.now or (os and os.time)
  if not now then
    error("RuntimeError: this host has no os.time, so call set_clock first", 0)
  end
  return now() + 0.0
end

return {
  CLOCK = CLOCK,
  set_clock = set_clock,
  clock = clock,
}

-- queue.lua with no heap: a stack for each key, as in Dial's algorithm (1969).
--
-- One *page* of keys is open at a time, and `tops` has a slot for each of them. The entries of any
-- other page wait in one list. `skips` leads past a block of empty slots at once.
--
-- An entry is five numbers in `entries`: the entry below it, x, row, direction of arrival and slot.
-- `spare` starts a chain of the spent ones, and then of those not yet used, whose x is 0.
local luajit = require("twinpath.fast.luajit")

local BLOCK, ENTRY = 16, 5
local MARGIN = 128 -- more entries than a cell can offer, except by links

local function add_entries(open, more)
  luajit.end_trace()
  local entries = open.entries
  for entry = #entries + 1, #entries + (2 * MARGIN + (more or 0)) * ENTRY, ENTRY do
    entries[entry] = entry + ENTRY
    for field = entry + 1, entry + ENTRY - 1 do
      entries[field] = 0
    end
  end
  open.sentinel = #entries - MARGIN * ENTRY + 2 -- an x that is 0 until few entries are left
  return open.sentinel
end

local function new(least_size)
  local size = least_size + -least_size % BLOCK
  local open = { size = size, tops = {}, skips = {}, usual_skips = {}, entries = {} }
  for slot = 1, size do
    local skip = slot % BLOCK == 1 and BLOCK or 1
    open.tops[slot], open.skips[slot], open.usual_skips[slot] = 0, skip, skip
  end
  open.tops[size + 1] = -1 -- ends a look for the next stack
  add_entries(open)
  return open
end

local function clear(open)
  local entries, tops, entry = open.entries, open.tops, 1
  while (entries[entry + 1] or 0) > 0 do
    tops[entries[entry + 4]], entries[entry], entries[entry + 1] = 0, entry + ENTRY, 0
    entry = entry + ENTRY
  end
  open.spare, open.slot, open.page, open.pages, open.is_behind = 1, 1, 0, {}, false
end

local function stack(entries, tops, skips, entry, slot)
  entries[entry], entries[entry + 4] = tops[slot], slot
  tops[slot], skips[slot - (slot - 1) % BLOCK] = entry, 1
end

local function push(open, slot, x, row, direction)
  local entries, entry = open.entries, open.spare
  open.spare, entries[entry + 1], entries[entry + 2], entries[entry + 3] =
    entries[entry], x, row, direction
  stack(entries, open.tops, open.skips, entry, slot)
end

-- For a key that is off the open page, or before the `slot` that the search has come to. Returns
-- the slot from which to go on.
local function put_elsewhere(open, entry, key, slot)
  local pages = math.floor((key - 1) / open.size)
  if pages == 0 then
    stack(open.entries, open.tops, open.skips, entry, key)
    return open.is_behind and slot or luajit.integer(key)
  end
  local page = open.page + pages
  open.entries[entry], open.entries[entry + 4] = open.pages[page] or 0, key - pages * open.size
  open.pages[page], open.is_behind = entry, open.is_behind or pages < 0
  return pages < 0 and open.size + 1 or slot
end

-- Turns a chain round, and joins it to the top of another.
local function reversed(entries, entry, onto)
  while entry > 0 do
    entries[entry], entry, onto = onto, entries[entry], entry
  end
  return onto
end

-- Only an estimate that is too high leads back to an earlier page.
local function close_page(open)
  local oldest_first = 0
  for slot = 1, open.size do
    oldest_first, open.tops[slot] = reversed(open.entries, open.tops[slot], oldest_first), 0
  end
  open.pages[open.page] = oldest_first > 0 and reversed(open.entries, oldest_first, 0) or nil
end

-- Opens the earliest page that has entries. Returns by how much the keys have moved, or nil.
local function turn_page(open)
  luajit.end_trace()
  local page = math.huge
  for number in pairs(open.pages) do
    page = number < page and number or page
  end
  if page == math.huge then
    return nil
  elseif page < open.page then
    close_page(open)
  end
  local entries, moved = open.entries, (page - open.page) * open.size
  local entry = reversed(entries, open.pages[page], 0)
  open.page, open.pages[page], open.is_behind = page, nil, false
  while entry > 0 do
    local following = entries[entry]
    stack(entries, open.tops, open.skips, entry, entries[entry + 4])
    entry = following
  end
  return moved
end

-- The first slot from this one that has a stack, or else the one after the last.
local function next_slot(tops, skips, usual_skips, slot)
  repeat
    local skip = skips[slot]
    skips[slot], slot = usual_skips[slot], slot + skip
  until tops[slot] ~= 0
  return slot
end

return {
  MARGIN = MARGIN,
  new = new,
  clear = clear,
  add_entries = add_entries,
  BLOCK = BLOCK,
  push = push,
  put_elsewhere = put_elsewhere,
  turn_page = turn_page,
  next_slot = next_slot,
}

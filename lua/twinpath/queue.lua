-- The open list: the least key comes out first, and among equal keys the newest.
--
-- Many entries share a key, so each key has a stack of entries, and only the distinct keys are in
-- a binary heap. Stacks are linked lists in flat arrays; spent entries are used again.

local floor = math.floor

local function new()
  return { keys = {}, count = 0, tops = {}, items = {}, below = {}, used = 0, spare = 0 }
end

local function add_key(queue, key)
  local keys, at = queue.keys, queue.count + 1
  queue.count = at
  while at > 1 do
    local parent = floor(at / 2)
    if keys[parent] < key then
      break
    end
    keys[at], at = keys[parent], parent
  end
  keys[at] = key
end

local function drop_least_key(queue)
  local keys, count = queue.keys, queue.count - 1
  local key, at, child = keys[count + 1], 1, 2
  queue.count = count
  while child <= count do
    if child < count and keys[child + 1] < keys[child] then
      child = child + 1
    end
    if key < keys[child] then
      break
    end
    keys[at], at, child = keys[child], child, child * 2
  end
  keys[at] = key
end

local function push(queue, key, item)
  local entry, below, top = queue.spare, queue.below, queue.tops[key]
  if entry > 0 then
    queue.spare = below[entry]
  else
    entry = queue.used + 1
    queue.used = entry
  end
  queue.items[entry], below[entry], queue.tops[key] = item, top or 0, entry
  if not top then
    add_key(queue, key)
  end
end

-- The next item and its key. The queue must not be empty: its `count` is above 0.
local function pop(queue)
  local key, tops, below = queue.keys[1], queue.tops, queue.below
  local entry = tops[key]
  if below[entry] > 0 then
    tops[key] = below[entry]
  else
    tops[key] = nil
    drop_least_key(queue)
  end
  below[entry], queue.spare = queue.spare, entry
  return queue.items[entry], key
end

return { new = new, push = push, pop = pop }

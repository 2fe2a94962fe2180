-- The programs of port_programs.py, written directly in Lua by a model, with no checks.
local floor, min, sqrt = math.floor, math.min, math.sqrt
local port = {}

function port.sieve(limit)
  local is_prime, count = {}, 0
  for n = 1, limit do
    is_prime[n] = true
  end
  for n = 2, limit do
    if is_prime[n] then
      count = count + 1
      for multiple = n * n, limit, n do
        is_prime[multiple] = false
      end
    end
  end
  return count
end

function port.edit_distance(size)
  local a, b, rows = ("kitten on a mat "):rep(size), ("sitting by a hat"):rep(size), {}
  for i = 0, #a do
    local row, above = {}, rows[i - 1]
    rows[i] = row
    for j = 0, #b do
      if i == 0 or j == 0 then
        row[j] = i + j
      else
        local cost = a:byte(i) == b:byte(j) and 0 or 1
        row[j] = min(above[j] + 1, row[j - 1] + 1, above[j - 1] + cost)
      end
    end
  end
  return rows[#a][#b]
end

local function quicksort(items, low, high)
  if low < high then
    local pivot, i = items[high], low
    for j = low, high - 1 do
      if items[j] < pivot then
        items[i], items[j] = items[j], items[i]
        i = i + 1
      end
    end
    items[i], items[high] = items[high], items[i]
    quicksort(items, low, i - 1)
    quicksort(items, i + 1, high)
  end
end

function port.sorting(size)
  local items, state = {}, 1
  for i = 1, size do
    state = state * 16807 % 2147483647
    items[i] = state
  end
  quicksort(items, 1, size)
  return items[floor(size / 2) + 1]
end

function port.orbits(steps)
  local bodies = {}
  for i = 0, 19 do
    bodies[i + 1] = { x = i * 1.5, y = i * i % 7, vx = 0, vy = 0 }
  end
  for _ = 1, steps do
    for _, body in ipairs(bodies) do
      for _, other in ipairs(bodies) do
        local dx, dy = other.x - body.x, other.y - body.y
        local square = dx * dx + dy * dy + 0.5
        local pull = 0.01 / (square * sqrt(square))
        body.vx, body.vy = body.vx + dx * pull, body.vy + dy * pull
      end
    end
    for _, body in ipairs(bodies) do
      body.x, body.y = body.x + body.vx * 0.01, body.y + body.vy * 0.01
    end
  end
  return bodies[1].x
end

local function push(heap, entry)
  local at = #heap + 1
  while at > 1 and entry[1] < heap[floor(at / 2)][1] do
    heap[at], at = heap[floor(at / 2)], floor(at / 2)
  end
  heap[at] = entry
end

local function pop(heap)
  local top, last, at = heap[1], table.remove(heap), 1
  local size = #heap
  while 2 * at <= size do
    local child = 2 * at
    if child < size and heap[child + 1][1] < heap[child][1] then
      child = child + 1
    end
    if last[1] <= heap[child][1] then
      break
    end
    heap[at], at = heap[child], child
  end
  heap[at] = size > 0 and last or nil
  return top
end

local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

function port.cheapest_path(size)
  local best, heap = { ["0,0"] = 0 }, { { 0, 0, 0 } }
  while #heap > 0 do
    local entry = pop(heap)
    local cost, x, y = entry[1], entry[2], entry[3]
    if cost <= best[x .. "," .. y] then
      for _, step in ipairs(STEPS) do
        local nx, ny = x + step[1], y + step[2]
        if nx >= 0 and nx < size and ny >= 0 and ny < size then
          local total, key = cost + 1 + (nx * 7 + ny * 13) % 9, nx .. "," .. ny
          if not best[key] or total < best[key] then
            best[key] = total
            push(heap, { total, nx, ny })
          end
        end
      end
    end
  end
  return best[(size - 1) .. "," .. (size - 1)]
end

return port

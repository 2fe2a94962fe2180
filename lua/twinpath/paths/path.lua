-- Cheapest paths.
local arguments = require("twinpath.arguments")
local cells = require("twinpath.world.cells")
local fast = require("twinpath.fast.search")
local goals = require("twinpath.world.goals")
local grounds = require("twinpath.world.ground")
local nearest = require("twinpath.fast.nearest")
local plain = require("twinpath.paths.search")
local route = require("twinpath.paths.route")

---@class twinpath.PathOptions: twinpath.WalkerOptions
---@field heuristic? "manhattan"|"diagonal"|"none" the default always gives a cheapest path
---@field closest? boolean with no route, go to the reachable cell nearest the goal
---@field within? integer stop this many steps from the goal, which may itself be blocked

local NO_LIMIT = arguments.NO_LIMIT
local METHODS = { plain = plain, fast = fast, nearest = nearest }
local check_heuristic = arguments.choice({ "manhattan", "diagonal", "none" })
local OPTIONS = grounds.with_options({
  heuristic = arguments.unless_moves(
    "hex",
    "none",
    arguments.unless_moves("none", "none", check_heuristic)
  ),
  closest = arguments.flag,
  within = goals.check_within,
})

local function check_request(grid, start, goal, options)
  return route.check_ends(grid, start, goal) or arguments.options(options, OPTIONS, grid)
end

local function request_of(grid, start, goal, options)
  options = options or arguments.NO_OPTIONS
  local first = cells.index_of(grid, start)
  return {
    start = first,
    goal = cells.index_of(grid, goal),
    walker = grounds.walker_of(grid, options, first),
    heuristic = options.heuristic,
    closest = options.closest,
    within = math.floor(options.within or 0),
  }
end

local function start(grid, request, will_pause)
  return (fast.suits(grid) and fast or plain).start(grid, request, will_pause)
end

local function changed(request, changes)
  local copy = cells.copy_of(request)
  for name, value in pairs(changes) do
    copy[name] = value
  end
  return copy
end

-- With `closest`, a search that fails is followed by a survey for the nearest cell, and then by a
-- search for that.
local function follow_up(grid, request, search, will_pause)
  if search.nearest then
    local changes = { goal = search.nearest.index, within = 0, is_partial = true }
    return start(grid, changed(request, changes), will_pause)
  elseif request.closest and search.status ~= "found" and search.status ~= "start_blocked" then
    local survey = changed(request, { arrivals = {}, heuristic = false, is_survey = true })
    if fast.suits(grid) and search.method ~= "nearest" then
      return nearest.start(grid, survey, will_pause)
    end
    return start(grid, survey, will_pause)
  end
end

local function release(grid, search)
  if search.method ~= "plain" then
    METHODS[search.method].release(grid, search)
  end
end

-- Each call that returns a path makes it anew.
local function path_of(grid, search, budget)
  if search.status ~= "found" then
    return route.failed(search.status)
  end
  local trail = search.trail or route.new_trail(search.last, search.has_jumped)
  local laid = route.trace(grid, METHODS[search.method].parent, search, trail, budget)
  search.trail = laid and route.rewound(trail) or trail
  local status = search.request.is_partial and "partial" or "found"
  return laid and { status = status, cells = laid, cost = search.cost }
end

-- Returns the latest search, and the path unless the budget ran out first.
local function work(grid, request, search, budget, will_pause)
  while not search.is_last do
    if not search.status and budget <= 0 then
      return search, nil
    end
    budget = search.status and budget or METHODS[search.method].explore(grid, search, budget)
    if not search.status then
      return search, nil
    elseif search.status ~= "found" then
      release(grid, search)
    end
    local following = follow_up(grid, request, search, will_pause)
    search.is_last = not following
    search = following or search
  end
  local path = path_of(grid, search, search.is_done and NO_LIMIT or math.max(budget, 0))
  if path then
    search.is_done = true
    release(grid, search)
  end
  return search, path
end

local function has_reached(search, cell)
  return METHODS[search.method].has_reached(search, cell)
end

---A cheapest path from `start` to `goal`.
---@param grid twinpath.Grid
---@param first twinpath.Cell the start
---@param goal twinpath.Cell
---@param options? twinpath.PathOptions
---@return twinpath.Path
local function find_path(grid, first, goal, options)
  arguments.refuse(check_request(grid, first, goal, options))
  local request = request_of(grid, first, goal, options)
  local _, path = work(grid, request, start(grid, request, false), NO_LIMIT, false)
  return path
end

return {
  check_request = check_request,
  request_of = request_of,
  start = start,
  work = work,
  release = release,
  has_reached = has_reached,
  find_path = find_path,
}

-- Regular expressions, for which Lua's own patterns are too weak. Each is compiled ahead to a list
-- of steps, which a backtracking matcher follows.

local chars = require("characters").chars
local clone = require("dicts").clone

-- Whether a character is one of `class`: a string of them, or a function that tests for them.
local function in_class(character, class)
  if character == nil or type(class) == "function" then
    return character ~= nil and class(character)
  end
  return class:find(character, 1, true) ~= nil
end

-- Follows the steps from a position. Gives the marks where groups start and end, or nil.
local function follow(steps, all, position, must_end, must_move)
  local start, marks, tries, next_step = position, { position }, {}, 1
  while true do
    local step, is_met = steps[next_step], true
    local kind = step and step[1]
    next_step = next_step + 1
    if not step then
      if (position > #all or not must_end) and (position > start or not must_move) then
        marks[2] = position
        return marks
      end
      is_met = false
    elseif kind == "any of" or kind == "none of" then
      local first, least = position, step[3] or 1
      local most, is_wanted = step[4] or least, kind == "any of"
      while
        position - first < most
        and all[position]
        and in_class(all[position], step[2]) == is_wanted
      do
        position = position + 1
      end
      is_met = position - first >= least
      if position - first > least then
        tries[#tries + 1] = { next_step, position - 1, marks, first + least }
      end
    elseif kind == "try" then
      tries[#tries + 1] = { next_step + step[3] - 1, position, marks, position }
      next_step = next_step + step[2] - 1
    elseif kind == "jump" then
      next_step = next_step + step[2] - 1
    elseif kind == "mark" then
      marks = clone(marks)
      marks[step[2]] = position
    elseif kind == "start" then
      is_met = position == 1
    elseif kind == "end" then
      is_met = position > #all or (position == #all and all[position] == step[2])
    elseif kind == "edge" then
      is_met = in_class(all[position - 1], step[2]) ~= in_class(all[position], step[2])
    else -- "see" or "see no", so many characters back
      local from = position - step[3]
      is_met = (from >= 1 and follow(step[2], all, from) ~= nil) == (kind == "see")
    end
    if not is_met then
      local try = tries[#tries]
      if not try then
        return nil
      end
      next_step, position, marks = try[1], try[2], try[3]
      try[2] = position - 1
      tries[#tries] = position > try[4] and try or nil
    end
  end
end

-- A match has its groups from [0], and in `marks` where each starts and ends.
local function match_at(steps, all, position, must_end, must_move)
  local marks = follow(steps, all, position, must_end, must_move)
  local found = marks and { marks = marks }
  for group = 0, marks and (steps.groups or 0) or -1 do
    local first, after = marks[2 * group + 1], marks[2 * group + 2]
    found[group] = after and table.concat(all, "", first, after - 1)
  end
  return found
end

local function re_match(steps, text)
  return match_at(steps, chars(text), 1)
end

local function re_fullmatch(steps, text)
  return match_at(steps, chars(text), 1, true)
end

-- The matches that do not overlap, but no more than `most` if that is not 0.
local function re_matches(steps, text, most)
  local all, matches, position, must_move = chars(text), {}, 1, false
  while position <= #all + 1 and ((most or 0) == 0 or #matches < most) do
    local found = match_at(steps, all, position, false, must_move)
    matches[#matches + 1] = found
    must_move = found ~= nil and found[0] == ""
    position = found and found.marks[2] or position + 1
  end
  return matches
end

local function re_search(steps, text)
  return re_matches(steps, text, 1)[1]
end

local function re_findall(steps, text)
  local results = {}
  for i, found in ipairs(re_matches(steps, text)) do
    local groups = {}
    for group = 1, steps.groups or 0 do
      groups[group] = found[group] or ""
    end
    results[i] = groups[2] and groups or groups[1] or found[0]
  end
  return results
end

-- The text around each match.
local function between(matches, text)
  local all, parts, first = chars(text), {}, 1
  for i, found in ipairs(matches) do
    parts[i], first = table.concat(all, "", first, found.marks[1] - 1), found.marks[2]
  end
  parts[#parts + 1] = table.concat(all, "", first, #all)
  return parts
end

local function re_split(steps, text, most)
  return between(re_matches(steps, text, most), text)
end

-- `new` is text that is taken as it is, or a function of the match.
local function re_sub(steps, new, text, most)
  local matches = re_matches(steps, text, most)
  local parts = between(matches, text)
  for i, found in ipairs(matches) do
    parts[i] = parts[i] .. (type(new) == "function" and new(found) or new)
  end
  return table.concat(parts)
end

return {
  in_class = in_class,
  follow = follow,
  match_at = match_at,
  re_match = re_match,
  re_fullmatch = re_fullmatch,
  re_matches = re_matches,
  re_search = re_search,
  re_findall = re_findall,
  between = between,
  re_split = re_split,
  re_sub = re_sub,
}

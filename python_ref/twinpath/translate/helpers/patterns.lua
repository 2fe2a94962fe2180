-- Regular expressions, for which Lua's own patterns are too weak. Each is compiled to a list of
-- steps, which a backtracking matcher follows.

local chars = require("characters").chars
local clone = require("dicts").clone
local not_translated = require("text").not_translated

-- Whether a character is one of `class`: a string of them, or a function that tests for them.
local function in_class(character, class)
  if character == nil or type(class) == "function" then
    return character ~= nil and class(character)
  end
  return class:find(character, 1, true) ~= nil
end

-- Follows the steps from a position. Gives the marks where groups start and end, or nil.
local function follow(steps, all, position, marks, must_end, must_move)
  local start, tries, next_step = position, {}, 1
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
    elseif kind == "jump" then -- if it names a mark, only from there
      if not step[3] or marks[step[3]] == position then
        next_step = next_step + step[2] - 1
      end
    elseif kind == "mark" then
      marks = clone(marks)
      marks[step[2]] = position
      marks.last_end = step[2] > 0 and step[2] % 2 == 0 and step[2] or marks.last_end
    elseif kind == "again" then -- a group's text, with its case changed by any function given
      local first, after, fold = marks[step[2]], marks[step[2] + 1], step[3] or tostring
      is_met = after ~= nil and position + after - first <= #all + 1
      while is_met and first < after do
        is_met = fold(all[first]) == fold(all[position])
        first, position = first + 1, position + 1
      end
    elseif kind == "start" then
      is_met = position == 1
    elseif kind == "end" then
      is_met = position > #all or (position == #all and all[position] == step[2])
    elseif kind == "edge" then
      is_met = in_class(all[position - 1], step[2]) ~= in_class(all[position], step[2])
    else -- "see" or "see no", so many characters back
      local from = position - step[3]
      local seen = from >= 1 and follow(step[2], all, from, marks) or nil
      is_met, marks = (seen ~= nil) == (kind == "see"), seen or marks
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
  local marks = follow(steps, all, position, { position }, must_end, must_move)
  local found = marks and { marks = marks, pattern = steps }
  for group = 0, marks and (steps.groups or 0) or -1 do
    local first, after = marks[2 * group + 1], marks[2 * group + 2]
    found[group] = after and table.concat(all, "", first, after - 1)
  end
  return found
end

-- The position for Python's `pos`, which counts from 0 and may be out of range.
local function first_position(text, skipped)
  return skipped and math.max(0, math.min(skipped, #chars(text))) + 1 or 1
end

local function re_match(steps, text, skipped)
  return match_at(steps, chars(text), first_position(text, skipped))
end

local function re_fullmatch(steps, text, skipped)
  return match_at(steps, chars(text), first_position(text, skipped), true)
end

-- The matches that do not overlap, but no more than `most` if that is not 0.
local function re_matches(steps, text, most, skipped)
  local all, matches, position, must_move = chars(text), {}, first_position(text, skipped), false
  while position <= #all + 1 and ((most or 0) == 0 or #matches < most) do
    local found = match_at(steps, all, position, false, must_move)
    matches[#matches + 1] = found
    must_move = found ~= nil and found[0] == ""
    position = found and found.marks[2] or position + 1
  end
  return matches
end

local function re_search(steps, text, skipped)
  return re_matches(steps, text, 1, skipped)[1]
end

local function re_findall(steps, text, skipped)
  local results = {}
  for i, found in ipairs(re_matches(steps, text, 0, skipped)) do
    local groups = {}
    for group = 1, steps.groups or 0 do
      groups[group] = found[group] or ""
    end
    results[i] = groups[2] and groups or groups[1] or found[0]
  end
  return results
end

-- The code after a findall is written either for text or for tuples, whatever the pattern.
local function checked_for_findall(steps, gives_tuples)
  if ((steps.groups or 0) > 1) ~= gives_tuples then
    not_translated("findall with this number of groups, in a pattern that varies")
  end
  return steps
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

-- A split that keeps the groups. One that takes no part is nil, if there is a way to `keep_size`.
local function re_split_groups(steps, text, most, keep_size)
  local matches, parts, size = re_matches(steps, text, most), {}, 0
  for i, part in ipairs(between(matches, text)) do
    size = size + 1
    parts[size] = part
    for group = 1, matches[i] and steps.groups or 0 do
      size = size + 1
      parts[size] = matches[i][group]
      if not (parts[size] or keep_size) then
        not_translated("splitting at a group that takes no part, in a pattern that varies")
      end
    end
  end
  return keep_size and keep_size(parts, size) or parts
end

-- `new` is text that is taken as it is, or a function of the match.
local function re_subn(steps, new, text, most)
  local matches = re_matches(steps, text, most)
  local parts = between(matches, text)
  for i, found in ipairs(matches) do
    parts[i] = parts[i] .. (type(new) == "string" and new or new(found) or "")
  end
  return table.concat(parts), #matches
end

local function re_sub(steps, new, text, most)
  return (re_subn(steps, new, text, most))
end

-- The number of the group with this name, or nil.
local function named_group(steps, name)
  for number, own_name in pairs(steps.names or {}) do
    if own_name == name then
      return number
    end
  end
  return nil
end

-- A group's number, from that or from its name.
local function group_number(steps, group)
  local number = named_group(steps, group) or group
  if type(number) ~= "number" or number < 0 or number > (steps.groups or 0) then
    error("IndexError: no such group", 0)
  end
  return number
end

local function re_group(found, group)
  return found[group_number(found.pattern, group)]
end

-- Python's found.start(group) for a `side` of 1, and found.end(group) for 2.
local function group_edge(found, group, side)
  return (found.marks[2 * group_number(found.pattern, group) + side] or 0) - 1
end

local function group_names(found)
  local names = {}
  for group = 1, found.pattern.names and found.pattern.groups or 0 do
    names[#names + 1] = found.pattern.names[group]
  end
  return names
end

-- What the escapes such as \n stand for.
local CONTROL_CODES = { a = 7, b = 8, t = 9, n = 10, v = 11, f = 12, r = 13 }

-- The text or the group's number that a replacement's backslash stands for, and how long that is.
local function template_escape(steps, rest)
  local octal = rest:match("^0[0-7]?[0-7]?") or rest:match("^[0-7][0-7][0-7]")
  local name, letter = rest:match("^g<([0-9A-Za-z_]+)>"), rest:sub(1, 1)
  local digits = not octal and (name or rest):match(name and "^%d+$" or "^%d%d?")
  if octal and tonumber(octal, 8) < 128 then
    return string.char(tonumber(octal, 8)), #octal
  elseif digits and tonumber(digits) <= (steps.groups or 0) then
    return tonumber(digits), #digits + (name and 3 or 0)
  elseif name and name:find("^%D") then
    return group_number(steps, name), #name + 3
  elseif CONTROL_CODES[letter] then
    return string.char(CONTROL_CODES[letter]), 1
  elseif letter:find("[^0-9A-Za-z]") then
    return "\\", letter == "\\" and 1 or 0
  end
  return not_translated("\\" .. rest .. " in a replacement")
end

-- A replacement such as "\1-\g<name>", as a function of the match.
local function re_template(steps, template)
  local parts, rest = {}, template
  while rest:find("\\", 1, true) do
    local plain, after = rest:match("^([^\\]*)\\(.*)")
    local meaning, size = template_escape(steps, after)
    parts[#parts + 1] = plain
    parts[#parts + 1] = meaning
    rest = after:sub(size + 1)
  end
  return function(found)
    local texts = {}
    for i, part in ipairs(parts) do
      texts[i] = type(part) == "string" and part or found[part] or ""
    end
    return table.concat(texts) .. rest
  end
end

local function re_escape(text)
  return (text:gsub("[\t-\r #$&(-+%-.?[\\%]^{|}~]", "\\%0"))
end

return {
  in_class = in_class,
  follow = follow,
  match_at = match_at,
  first_position = first_position,
  re_match = re_match,
  re_fullmatch = re_fullmatch,
  re_matches = re_matches,
  re_search = re_search,
  re_findall = re_findall,
  checked_for_findall = checked_for_findall,
  between = between,
  re_split = re_split,
  re_split_groups = re_split_groups,
  re_subn = re_subn,
  re_sub = re_sub,
  named_group = named_group,
  group_number = group_number,
  re_group = re_group,
  group_edge = group_edge,
  group_names = group_names,
  CONTROL_CODES = CONTROL_CODES,
  template_escape = template_escape,
  re_template = re_template,
  re_escape = re_escape,
}

-- Compiles a pattern that is not a constant, to the steps that patterns.lua follows.

local WIDE_SPACES = require("characters").WIDE_SPACES
local chars = require("characters").chars
local chr = require("characters").chr
local ord = require("characters").ord
local clone = require("dicts").clone
local case_family = require("letters").case_family
local is_alnum = require("letters").is_alnum
local is_decimal = require("letters").is_decimal
local simple_lower = require("letters").simple_lower
local CONTROL_CODES = require("patterns").CONTROL_CODES
local named_group = require("patterns").named_group
local not_translated = require("text").not_translated

-- What Python rejects ends here too, since its own words for that vary.
local function reject_pattern(reader, what)
  not_translated(what .. " in the regular expression " .. reader.source)
end

-- If the source goes on with what a Lua pattern matches, passes that and gives its captures.
local function read_next(reader, form)
  local _, last, first_capture, second_capture = reader.source:find("^" .. form, reader.position)
  if last then
    reader.position = last + 1
    return first_capture or true, second_capture
  end
  return nil
end

local function read_character(reader)
  return read_next(reader, "(.[\128-\191]*)") or reject_pattern(reader, "an early end")
end

-- Passes comments, and the white space of a verbose pattern.
local function skip_ignored(reader, flags)
  repeat
    local before = reader.position
    if read_next(reader, "%(%?#") then
      while not read_next(reader, "%)") do
        read_next(reader, "\\")
        read_character(reader)
      end
    elseif flags.x and read_next(reader, "#") then
      while reader.source:find("^[^\n]", reader.position) do
        read_next(reader, "\\")
        read_character(reader)
      end
    elseif flags.x then
      read_next(reader, "[\t-\r ]+")
    end
  until reader.position == before
end

-- The code of the character that an escape stands for, after its backslash.
local function read_escaped_code(reader)
  local octal = read_next(reader, "([0-7][0-7]?[0-7]?)")
  local hex = not octal
    and (
      read_next(reader, "x(%x%x)")
      or read_next(reader, "u(%x%x%x%x)")
      or read_next(reader, "U00(%x%x%x%x%x%x)")
    )
  if octal or hex then
    local code = tonumber(octal or hex, octal and 8 or 16)
    return code <= (octal and 255 or 1114111) and code or reject_pattern(reader, "too high a code")
  end
  local character = read_character(reader)
  if character:find("^[0-9A-Za-z]") then
    return CONTROL_CODES[character] or reject_pattern(reader, "\\" .. character)
  end
  return ord(character)
end

-- Unicode's tables come with a pattern only where the text that it searches may need them.
local function unicode_of(pattern)
  return pattern.unicode or not_translated("this regular expression, for text beyond ASCII")
end

-- Gives a pattern what it needs to search text beyond ASCII.
local UNICODE_TESTS = {
  d = is_decimal,
  s = function(character)
    return WIDE_SPACES:find(character, 1, true) ~= nil
  end,
  w = is_alnum,
  lower = simple_lower,
  family = case_family,
}
local function with_unicode(pattern)
  pattern.unicode = UNICODE_TESTS
  return pattern
end

-- Whether a character is a \d, \s or \w, by that letter.
local function in_category(character, letter, pattern, is_ascii_only)
  if #character == 1 then
    local spaces = is_ascii_only and "[\t-\r ]" or "[\t-\r\28- ]"
    local class = letter == "d" and "[0-9]" or letter == "s" and spaces or "[0-9A-Za-z_]"
    return character:find(class) ~= nil
  end
  return not is_ascii_only and unicode_of(pattern)[letter](character)
end

-- The characters that match this one if case is ignored, or nil if none of them is ASCII.
local function ascii_family(character, flags)
  local beyond_ascii = { "iI\196\176\196\177", "sS\197\191", "kK\226\132\170" }
  for _, family in ipairs(flags.a and {} or beyond_ascii) do
    if family:find(character, 1, true) then
      return family
    end
  end
  return #character == 1 and character:lower() .. character:upper() or nil
end

-- A function that tests for some ranges of codes, and for categories such as "d" and "W".
local function class_test(pattern, flags, ranges, categories)
  local needs_tables = false
  for _, range in ipairs(ranges) do
    needs_tables = needs_tables or (range[2] > 127 and not flags.a)
  end
  return function(character)
    for _, category in ipairs(categories) do
      local letter = category:lower()
      if in_category(character, letter, pattern, flags.a) == (letter == category) then
        return true
      end
    end
    local family = flags.i and ascii_family(character, flags)
    if flags.i and needs_tables and not family then
      family = unicode_of(pattern).family(character)
    end
    for _, member in ipairs(chars(family or character)) do
      local code = ord(member)
      for _, range in ipairs(ranges) do
        if code >= range[1] and code <= range[2] then
          return true
        end
      end
    end
    return false
  end
end

-- Some steps, with the fewest and the most characters that they match.
local function fragment(shortest, longest, ...)
  return { shortest = shortest, longest = longest, ... }
end

local function literal_fragment(reader, flags, code)
  local class = chr(code)
  if flags.i then
    class = ascii_family(class, flags) or class_test(reader.pattern, flags, { { code, code } }, {})
  end
  return fragment(1, 1, { "any of", class })
end

-- A class such as [^a-z\d], after its first bracket.
local function read_class(reader, flags)
  local function read_code()
    return read_next(reader, "\\") and read_escaped_code(reader) or ord(read_character(reader))
  end
  local kind, ranges, categories = read_next(reader, "%^") and "none of" or "any of", {}, {}
  repeat
    local category = read_next(reader, "\\([dDsSwW])")
    local low = not category and read_code()
    local high = low
    if reader.source:find("^%-[^%]]", reader.position) then
      read_next(reader, "%-")
      high = read_code()
      if category or high < low then
        reject_pattern(reader, "a bad range")
      end
    end
    table.insert(category and categories or ranges, category or { low, high })
  until read_next(reader, "%]")
  return fragment(1, 1, { kind, class_test(reader.pattern, flags, ranges, categories) })
end

local function back_reference(reader, flags, group)
  if not reader.closed[group] then
    reject_pattern(reader, "a reference to no whole group")
  end
  local function lowered(character)
    local is_plain = #character == 1 or flags.a
    return is_plain and character:lower() or unicode_of(reader.pattern).lower(character)
  end
  return fragment(0, math.huge, { "again", 2 * group + 1, flags.i and lowered or nil })
end

-- An escape that matches some text, after its backslash.
local function read_escape(reader, flags)
  local category = read_next(reader, "([dDsSwW])")
  if category then
    return fragment(1, 1, { "any of", class_test(reader.pattern, flags, {}, { category }) })
  end
  local is_octal = reader.source:find("^[0-7][0-7][0-7]", reader.position)
  local group = not is_octal and read_next(reader, "([1-9]%d?)")
  if group then
    return back_reference(reader, flags, tonumber(group))
  end
  return literal_fragment(reader, flags, read_escaped_code(reader))
end

-- One of ^ $ \A \Z \b \B, if that is next.
local function read_anchor(reader, flags)
  local anchor = read_next(reader, "([$^])") or read_next(reader, "\\([AZbB])")
  if not anchor then
    return nil
  elseif anchor == "b" or anchor == "B" then
    local edge = { "edge", class_test(reader.pattern, flags, {}, { "w" }) }
    local found = fragment(0, 0, anchor == "b" and edge or { "see no", { edge }, 0 })
    if anchor == "B" and not reader.is_empty_inside_word then
      found[2] = { "see no", { { "start" }, { "end" } }, 0 }
    end
    return found
  elseif flags.m and (anchor == "^" or anchor == "$") then
    return fragment(0, 0, { "see no", { { "none of", "\n" } }, anchor == "^" and 1 or 0 })
  elseif anchor == "^" or anchor == "A" then
    return fragment(0, 0, { "start" })
  end
  return fragment(0, 0, { "end", anchor == "$" and "\n" or nil })
end

-- The fewest and the most times of a repeat such as + or {2,5}, if one is next.
local function read_repeat(reader)
  local sign = read_next(reader, "([*+?])")
  if sign then
    return sign == "+" and 1 or 0, sign == "?" and 1 or math.huge
  end
  local times = tonumber(read_next(reader, "{(%d+)}") or "")
  if times then
    return times, times
  end
  local least, most = read_next(reader, "{(%d*),(%d*)}")
  return least and (tonumber(least) or 0), most and (tonumber(most) or math.huge)
end

local function add_steps(steps, more)
  for _, step in ipairs(more) do
    steps[#steps + 1] = step
  end
  return steps
end

local function repeat_fragment(reader, once, least, most, is_lazy)
  local longest = (most == 0 or once.longest == 0) and 0 or once.longest * most
  local steps, is_endless = fragment(once.shortest * least, longest), most == math.huge
  local first = #once == 1 and once[1] or {}
  if least > most then
    reject_pattern(reader, "a repeat whose least is above its most")
  elseif not is_lazy and #first == 2 and (first[1] == "any of" or first[1] == "none of") then
    return add_steps(steps, { { first[1], first[2], least, most } })
  elseif (is_endless and least or most) * (#once + 1) > 20000 then
    reject_pattern(reader, "so many repeats of a group")
  end
  for _ = 1, least do
    add_steps(steps, once)
  end
  -- A turn that matches nothing is the last, so each notes where it starts, in a mark of its own.
  local may_be_empty, mark = once.shortest == 0, -reader.position
  local turns, size = is_endless and 1 or most - least, #once + (may_be_empty and 3 or 1)
  local after = #steps + turns * size + (is_endless and 2 or 1)
  for _ = 1, turns do
    local out = after - #steps - 1
    steps[#steps + 1] = is_lazy and { "try", out, 1 } or { "try", 1, out }
    steps[#steps + 1] = may_be_empty and { "mark", mark } or nil
    add_steps(steps, once)
    steps[#steps + 1] = may_be_empty and { "jump", after - #steps - 1, mark } or nil
  end
  steps[#steps + 1] = is_endless and { "jump", -size } or nil
  return steps
end

local function with_flags(flags, added, removed)
  local changed = clone(flags)
  for letter in (added .. removed):gmatch(".") do
    changed[letter] = not removed:find(letter)
  end
  return changed
end

-- A group of any kind, after its first bracket. `read_inside` reads its alternatives.
local function read_group(reader, flags, read_inside)
  local function read_rest(own_flags)
    local inside = read_inside(reader, own_flags)
    return read_next(reader, "%)") and inside or reject_pattern(reader, "a missing )")
  end
  local pattern = reader.pattern
  local behind, sign = read_next(reader, "%?(<?)([=!])")
  if sign then
    local inside = read_rest(flags)
    if behind == "<" and inside.shortest ~= inside.longest then
      reject_pattern(reader, "a lookbehind of no fixed width")
    end
    local back = behind == "<" and inside.shortest or 0
    return fragment(0, 0, { sign == "=" and "see" or "see no", inside, back })
  end
  local added, removed = read_next(reader, "%?([imsx]*)%-([imsx]+):")
  added = added or read_next(reader, "%?([imsx]*):")
  if removed and added:find("[" .. removed .. "]") then
    reject_pattern(reader, "a flag that is both on and off")
  elseif added then
    return read_rest(with_flags(flags, added, removed or ""))
  end
  local earlier = read_next(reader, "%?P=([0-9A-Za-z_]+)%)")
  if earlier then
    return back_reference(reader, flags, named_group(pattern, earlier))
  end
  local name = read_next(reader, "%?P<([A-Za-z_][0-9A-Za-z_]*)>")
  if (name and named_group(pattern, name)) or reader.source:find("^%?", reader.position) then
    reject_pattern(reader, "this kind of group")
  end
  local group = pattern.groups + 1
  pattern.groups, pattern.names[group] = group, name
  local inside = read_rest(flags)
  reader.closed[group] = true
  table.insert(inside, 1, { "mark", 2 * group + 1 })
  return add_steps(inside, { { "mark", 2 * group + 2 } })
end

-- A character, a class or a group, with any repeat that follows it.
local function read_term(reader, flags, read_inside)
  if read_repeat(reader) then
    reject_pattern(reader, "a possessive repeat, or a repeat of nothing,")
  end
  local character = read_character(reader)
  local once
  if character == "(" then
    once = read_group(reader, flags, read_inside)
  elseif character == "[" then
    once = read_class(reader, flags)
  elseif character == "\\" then
    once = read_escape(reader, flags)
  elseif character == "." then
    once = fragment(1, 1, { "none of", flags.s and "" or "\n" })
  else
    once = literal_fragment(reader, flags, ord(character))
  end
  skip_ignored(reader, flags)
  local least, most = read_repeat(reader)
  return least and repeat_fragment(reader, once, least, most, read_next(reader, "%?")) or once
end

local function read_alternatives(reader, flags)
  local steps, jumps = fragment(math.huge, 0), {}
  repeat
    local branch = fragment(0, 0)
    skip_ignored(reader, flags)
    while reader.source:find("^[^|)]", reader.position) do
      local term = read_anchor(reader, flags) or read_term(reader, flags, read_alternatives)
      add_steps(branch, term)
      branch.shortest = branch.shortest + term.shortest
      branch.longest = branch.longest + term.longest
      skip_ignored(reader, flags)
    end
    steps.shortest = math.min(steps.shortest, branch.shortest)
    steps.longest = math.max(steps.longest, branch.longest)
    local has_more = read_next(reader, "|")
    steps[#steps + 1] = has_more and { "try", 1, #branch + 2 } or nil
    add_steps(steps, branch)
    if has_more then
      steps[#steps + 1] = { "jump" }
      jumps[#jumps + 1] = #steps
    end
  until not has_more
  for _, place in ipairs(jumps) do
    steps[place][2] = #steps + 1 - place
  end
  return steps
end

-- The flags of the whole pattern, by letter: those in `bits`, and those that it starts with.
local function read_flags(reader, bits)
  local flags = {}
  for letter, bit in pairs({ i = 2, m = 8, s = 16, u = 32, x = 64, a = 256 }) do
    flags[letter] = bits % (2 * bit) >= bit
    bits = flags[letter] and bits - bit or bits
  end
  repeat
    skip_ignored(reader, flags)
    local letters = read_next(reader, "%(%?([aimsux]+)%)")
    flags = with_flags(flags, letters or "", "")
  until not letters
  if bits ~= 0 or (flags.a and flags.u) then
    reject_pattern(reader, "these flags")
  end
  return flags
end

-- Python's re.compile. From Python 3.14, \B matches empty text: that is `is_empty_inside_word`.
local COMPILED = { count = 0, patterns = {} }
local function re_compile(source, bits, is_empty_inside_word)
  if type(source) == "table" then
    if (bits or 0) ~= 0 then
      error("ValueError: cannot process flags argument with a compiled pattern", 0)
    end
    return source
  end
  local key = (bits or 0) .. " " .. source
  if not COMPILED.patterns[key] then
    local pattern = { groups = 0, names = {} }
    local reader = { source = source, position = 1, pattern = pattern, closed = {} }
    reader.is_empty_inside_word = is_empty_inside_word
    add_steps(pattern, read_alternatives(reader, read_flags(reader, bits or 0)))
    if reader.position <= #source then
      reject_pattern(reader, "a ) with no (")
    end
    if COMPILED.count == 512 then
      COMPILED.count, COMPILED.patterns = 0, {}
    end
    COMPILED.count, COMPILED.patterns[key] = COMPILED.count + 1, pattern
  end
  return COMPILED.patterns[key]
end

return {
  reject_pattern = reject_pattern,
  read_next = read_next,
  read_character = read_character,
  skip_ignored = skip_ignored,
  read_escaped_code = read_escaped_code,
  unicode_of = unicode_of,
  UNICODE_TESTS = UNICODE_TESTS,
  with_unicode = with_unicode,
  in_category = in_category,
  ascii_family = ascii_family,
  class_test = class_test,
  fragment = fragment,
  literal_fragment = literal_fragment,
  read_class = read_class,
  back_reference = back_reference,
  read_escape = read_escape,
  read_anchor = read_anchor,
  read_repeat = read_repeat,
  add_steps = add_steps,
  repeat_fragment = repeat_fragment,
  with_flags = with_flags,
  read_group = read_group,
  read_term = read_term,
  read_alternatives = read_alternatives,
  read_flags = read_flags,
  COMPILED = COMPILED,
  re_compile = re_compile,
}

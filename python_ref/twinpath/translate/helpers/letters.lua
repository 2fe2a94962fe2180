-- Classes of characters, and case, for all of Unicode. The tables come from unicode.py.

local blanked = require("characters").blanked
local chars = require("characters").chars
local chr = require("characters").chr
local ord = require("characters").ord
local translated = require("characters").translated
local not_translated = require("text").not_translated

-- The codes at which a class of characters starts and stops, from the gaps between them.
local function read_spans(gaps)
  local edges = {}
  for gap in gaps:gmatch("%x+") do
    edges[#edges + 1] = (edges[#edges] or 0) + tonumber(gap, 16)
  end
  return edges
end

-- If a character is in a class, how far it is into its span. Otherwise nil.
local function in_spans(character, edges)
  local code, low, high = ord(character), 0, #edges
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if edges[middle] <= code then
      low = middle
    else
      high = middle - 1
    end
  end
  return low % 2 == 1 and code - edges[low] or nil
end

-- Whether there is some text, and each character is in one of the classes.
local function all_in(text, edges, other_edges)
  for _, character in ipairs(chars(text)) do
    if not (in_spans(character, edges) or (other_edges and in_spans(character, other_edges))) then
      return false
    end
  end
  return text ~= ""
end

-- Whether text has letters with a case, and all are in this class.
local function is_in_case(text, edges)
  local has_some = false
  for _, character in ipairs(chars(text)) do
    if in_spans(character, edges) then
      has_some = true
    elseif in_spans(character, CASED) then
      return false
    end
  end
  return has_some
end

-- A number in any script, with ASCII's digits and spaces.
local function plain_digits(text)
  return (
    blanked(text):gsub("[\194-\244][\128-\191]+", function(character)
      local place = in_spans(character, DECIMALS)
      return place and string.char(48 + place % 10)
    end)
  )
end

-- What each letter becomes, from runs of first:count:stride:shift and from code=code+code.
local function read_mapping(runs)
  local mapping = {}
  for first, size, step, shift in runs:gmatch("(%x+):(%d+):(%d):(%S+)") do
    for i = 0, tonumber(size) - 1 do
      local code = tonumber(first, 16) + i * tonumber(step)
      mapping[chr(code)] = chr(code + tonumber(shift))
    end
  end
  for code, several in runs:gmatch("(%x+)=(%S+)") do
    mapping[chr(tonumber(code, 16))] = several:gsub("(%x+)%+?", function(each)
      return chr(tonumber(each, 16))
    end)
  end
  return mapping
end

local function text_upper(text)
  return translated(text, TO_UPPER)
end

-- The character at a position, in lower case. A sigma that ends a word has a form of its own.
local function lower_at(all, position)
  local function has_letter(step)
    local i = position + step
    while all[i] and in_spans(all[i], CASELESS_MARKS) do
      i = i + step
    end
    return all[i] and in_spans(all[i], CASED)
  end
  if all[position] == "\206\163" and has_letter(-1) and not has_letter(1) then
    return "\207\130"
  end
  return TO_LOWER[all[position]] or all[position]
end

local function text_lower(text)
  local all, parts = chars(text), {}
  for i = 1, #all do
    parts[i] = lower_at(all, i)
  end
  return table.concat(parts)
end

-- Python's text.lower(), where it cannot show which form a sigma takes.
local function lower_each(text)
  return translated(text, TO_LOWER)
end

-- Python's text.lower(), where only ASCII is looked for. Two other letters turn into some of that.
local function lower_to_ascii(text)
  return (text:gsub("[A-Z]+", string.lower):gsub("\226\132\170", "k"):gsub("\196\176", "i\204\135"))
end

-- Python's text.title() or, for the first word only, text.capitalize().
local function text_title(text, is_first_only)
  local all, parts = chars(text), {}
  for i, character in ipairs(all) do
    local is_start = i == 1 or not (is_first_only or in_spans(all[i - 1], CASED))
    parts[i] = is_start and (TO_TITLE[character] or character) or lower_at(all, i)
  end
  return table.concat(parts)
end

local function text_swapcase(text)
  local all, parts = chars(text), {}
  for i, character in ipairs(all) do
    local raised_form = in_spans(character, SMALL_LETTERS) and TO_UPPER[character]
    parts[i] = in_spans(character, CAPITALS) and lower_at(all, i) or raised_form or character
  end
  return table.concat(parts)
end

local function text_casefold(text)
  return translated(text, TO_FOLDED)
end

local function is_alpha(text)
  return all_in(text, LETTERS)
end

local function is_alnum(text)
  return all_in(text, LETTERS, NUMERALS)
end

local function is_digit(text)
  return all_in(text, DIGITS)
end

local function is_decimal(text)
  return all_in(text, DECIMALS)
end

local function is_numeric(text)
  return all_in(text, NUMERALS)
end

local function is_upper(text)
  return is_in_case(text, CAPITALS)
end

local function is_lower(text)
  return is_in_case(text, SMALL_LETTERS)
end

-- Python's text.istitle(): a letter is small just if it follows another.
local function is_title(text)
  local has_some, follows_letter = false, false
  for _, character in ipairs(chars(text)) do
    local is_letter = in_spans(character, CASED) ~= nil
    if is_letter and (in_spans(character, SMALL_LETTERS) ~= nil) ~= follows_letter then
      return false
    end
    has_some, follows_letter = has_some or is_letter, is_letter
  end
  return has_some
end

local function is_printable(text)
  return text == "" or all_in(text, PRINTABLE)
end

-- A character in lower case as `re` has it, where that is always one character.
local function simple_lower(character)
  return (TO_LOWER[character] or character):match("^.[\128-\191]*")
end

-- The characters that `re` takes for this one if it ignores case, or nil if it has no case.
local CASE_FAMILIES = {}
local function case_family(character)
  local function capital_of(letter)
    return TO_UPPER[simple_lower(letter)] or simple_lower(letter)
  end
  for _, mapping in ipairs(next(CASE_FAMILIES) and {} or { TO_LOWER, TO_UPPER }) do
    for letter in pairs(mapping) do
      CASE_FAMILIES[capital_of(letter)] = (CASE_FAMILIES[capital_of(letter)] or "") .. letter
    end
  end
  local family = CASE_FAMILIES[capital_of(character)]
  if family and #character == 4 then -- Python's versions differ on these
    not_translated("ignoring the case of " .. character)
  end
  return family
end

return {
  read_spans = read_spans,
  in_spans = in_spans,
  all_in = all_in,
  is_in_case = is_in_case,
  plain_digits = plain_digits,
  read_mapping = read_mapping,
  text_upper = text_upper,
  lower_at = lower_at,
  text_lower = text_lower,
  lower_each = lower_each,
  lower_to_ascii = lower_to_ascii,
  text_title = text_title,
  text_swapcase = text_swapcase,
  text_casefold = text_casefold,
  is_alpha = is_alpha,
  is_alnum = is_alnum,
  is_digit = is_digit,
  is_decimal = is_decimal,
  is_numeric = is_numeric,
  is_upper = is_upper,
  is_lower = is_lower,
  is_title = is_title,
  is_printable = is_printable,
  simple_lower = simple_lower,
  CASE_FAMILIES = CASE_FAMILIES,
  case_family = case_family,
}

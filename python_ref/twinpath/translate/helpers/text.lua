-- Text, byte by byte. What counts characters or knows letters is right here only for ASCII.

local reverse = require("lists").reverse
local span = require("lists").span
local stride = require("lists").stride

-- Python's text[index], which counts from 0, or from the end if it is negative.
local function char_at(text, index)
  local position = index < 0 and index or index + 1
  if math.abs(position) > #text then
    error("IndexError: string index out of range", 0)
  end
  return text:sub(position, position)
end

-- Python's text[start:stop].
local function substring(text, start, stop)
  return text:sub(span(#text, start, stop))
end

-- Python's data[start:stop:step], for bytes.
local function byte_slice(data, start, stop, step)
  local parts = {}
  local first, last = span(#data, start, stop, step)
  for i = first, last, stride(step, #data) do
    parts[#parts + 1] = data:sub(i, i)
  end
  return table.concat(parts)
end

local function is_ascii(text)
  return not text:find("[\128-\255]")
end

-- For what has no exact Lua, and shows itself only when the program runs.
local function not_translated(what)
  error("NotTranslated: " .. what, 0)
end

local function only_ascii(text, what)
  return is_ascii(text) and text or not_translated(what .. ", for text beyond ASCII")
end

-- Python's text * times.
local function rep(text, times)
  return (times > 0 and text ~= "") and text:rep(times) or ""
end

local function starts_with(text, prefix)
  return text:sub(1, #prefix) == prefix
end

local function ends_with(text, suffix)
  return suffix == "" or text:sub(-#suffix) == suffix
end

local function remove_prefix(text, prefix)
  return starts_with(text, prefix) and text:sub(#prefix + 1) or text
end

local function remove_suffix(text, suffix)
  return ends_with(text, suffix) and text:sub(1, #text - #suffix) or text
end

-- Python's text.find(part), which counts from 0 and gives -1 for nowhere.
local function find(text, part, start, stop)
  local first, last = span(#text, start, stop)
  local position = (start or 0) <= #text and text:find(part, first, true)
  return position and position + #part - 1 <= last and position - 1 or -1
end

local function rfind(text, part, start, stop)
  local first, last = span(#text, start, stop)
  for position = (start or 0) <= #text and last - #part + 1 or 0, first, -1 do
    if text:sub(position, position + #part - 1) == part then
      return position - 1
    end
  end
  return -1
end

-- What `find` gave, where Python has `index`.
local function must_find(index)
  if index < 0 then
    error("ValueError: substring not found", 0)
  end
  return index
end

-- Python's text.split(separator), with at most `most` cuts.
local function split(text, separator, most)
  if separator == "" then
    error("ValueError: empty separator", 0)
  end
  local parts, first = {}, 1
  local cut = text:find(separator, 1, true)
  while cut and #parts ~= most do
    parts[#parts + 1] = text:sub(first, cut - 1)
    first = cut + #separator
    cut = text:find(separator, first, true)
  end
  parts[#parts + 1] = text:sub(first)
  return parts
end

local function rsplit(text, separator, most)
  local parts = reverse(split(text:reverse(), separator:reverse(), most))
  for i, part in ipairs(parts) do
    parts[i] = part:reverse()
  end
  return parts
end

local function partition(text, separator)
  local parts = split(text, separator, 1)
  return parts[1], parts[2] and separator or "", parts[2] or ""
end

local function rpartition(text, separator)
  local parts = rsplit(text, separator, 1)
  return parts[2] and parts[1] or "", parts[2] and separator or "", parts[#parts]
end

-- Python's text.split(), at runs of white space. That is looked for in `guide`, if there is one.
local function split_words(text, most, guide)
  local words = {}
  for first, after in (guide or text):gmatch("()[^\t-\r\28- ]+()") do
    if #words == most then
      words[#words + 1] = text:sub(first)
      break
    end
    words[#words + 1] = text:sub(first, after - 1)
  end
  return words
end

-- Python's text.rsplit(), at runs of white space.
local function rsplit_words(text, most, guide)
  local words = reverse(split_words(text:reverse(), most, guide and guide:reverse()))
  for i, word in ipairs(words) do
    words[i] = word:reverse()
  end
  return words
end

-- Python's data.split(), for bytes.
local function byte_words(data, most)
  return split_words(data, most, (data:gsub("[\28-\31]", "x")))
end

-- Python's data.splitlines(), for bytes.
local function byte_lines(data)
  local lines = split((data:gsub("\r\n?", "\n")), "\n")
  lines[#lines] = lines[#lines] ~= "" and lines[#lines] or nil
  return lines
end

local function split_lines(text)
  local lines = {}
  text = text:gsub("\r\n", "\n"):gsub("\194\133", "\n"):gsub("\226\128[\168\169]", "\n")
  for line in (text .. "\n"):gmatch("([^\n-\r\28-\30]*).") do
    lines[#lines + 1] = line
  end
  if lines[#lines] == "" then
    lines[#lines] = nil
  end
  return lines
end

-- Python's text.splitlines(keepends), from a function that splits with no ends.
local function with_line_ends(text, keeps_ends, lines_of, is_bytes)
  local lines, position = lines_of(text), 1
  for i = 1, keeps_ends and #lines or 0 do
    local after = position + #lines[i]
    local ending = text:match("^\r\n", after)
      or not is_bytes and text:match("^[\194\226][\128-\191]+", after)
      or text:sub(after, after)
    lines[i], position = lines[i] .. ending, after + #ending
  end
  return lines
end

-- Python's text.strip(unwanted). A `side` of "left" or "right" makes it lstrip or rstrip.
local function strip(text, unwanted, side)
  unwanted = unwanted or " \t\n\v\f\r\28\29\30\31"
  local first, last = 1, #text
  while side ~= "right" and first <= last and unwanted:find(text:sub(first, first), 1, true) do
    first = first + 1
  end
  while side ~= "left" and first <= last and unwanted:find(text:sub(last, last), 1, true) do
    last = last - 1
  end
  return text:sub(first, last)
end

-- Python's text.replace(old, new), where neither is a pattern. `start` matches a character's.
local function replace(text, old, new, most, start)
  if old ~= "" then
    return table.concat(split(text, old, most), new)
  end
  local places = (most and most >= 0) and math.min(most, #text + 1) or #text + 1
  local spaced, made = text:gsub(start or "[^\128-\191]", function(first_byte)
    return new .. first_byte
  end, places)
  return made < places and spaced .. new or spaced
end

local function count_text(text, part)
  return part == "" and #text:gsub("[\128-\191]", "") + 1 or #split(text, part) - 1
end

-- Python's text.expandtabs(size). A column is one character, or one byte if `is_bytes`.
local function expand_tabs(text, size, is_bytes)
  if size >= 2 ^ 31 or size < -2 ^ 31 then
    error("OverflowError: Python int too large to convert to C int", 0)
  end
  local parts = split(text, "\t")
  for i = 1, size > 0 and #parts - 1 or 0 do
    -- Each part starts at a tab stop, so only its own last line counts.
    local line = parts[i]:reverse():match("^[^\n\r]*")
    local width = is_bytes and #line or #line:gsub("[\128-\191]", "")
    parts[i] = parts[i] .. (" "):rep(size - width % size)
  end
  return table.concat(parts)
end

local function capitalize(text)
  return text:sub(1, 1):upper() .. text:sub(2):lower()
end

local function title(text)
  return (text:gsub("%a+", capitalize))
end

local function swapcase(text)
  return (
    text:gsub("%a", function(letter)
      return letter == letter:upper() and letter:lower() or letter:upper()
    end)
  )
end

-- The digits of a whole number in some text, its sign and its base. A base of 0 goes by the prefix.
local function int_digits(text, base)
  local sign, digits = text:lower():match("^[\t-\r ]*([+-]?)([%w_]+)[\t-\r ]*$")
  digits = digits or ""
  local named = ({ ["0b"] = 2, ["0o"] = 8, ["0x"] = 16 })[digits:sub(1, 2)]
  local radix = base == 0 and (named or 10) or base or 10
  local is_valid = radix >= 2 and radix <= 36 and not (base == 0 and digits:find("^0[0_]*[1-9]"))
  if radix == named then
    digits = digits:gsub("^.._?", "")
  end
  for digit in digits:gmatch("%w") do
    is_valid = is_valid and tonumber(digit, 36) < radix
  end
  if not is_valid or ("_" .. digits .. "_"):find("__") then
    error(
      "ValueError: invalid literal for int() with base " .. (base or 10) .. ": '" .. text .. "'",
      0
    )
  end
  return digits, sign == "-" and -1 or 1, radix
end

-- Python's int(text, base).
local function parse_int(text, base)
  local value, digits, sign, radix = 0, int_digits(text, base)
  for digit in digits:gmatch("%w") do
    value = (math.abs(value) < 2 ^ 53 and value or value + 0.0) * radix + sign * tonumber(digit, 36)
  end
  return value
end

-- Python's float(text).
local function parse_float(text)
  local sign, body = strip(text, " \t\n\v\f\r"):lower():match("^([+-]?)(.*)$")
  body = body:gsub("(%d)_%f[%d]", "%1")
  local value = ({ inf = math.huge, infinity = math.huge, nan = 0 / 0 })[body]
  local digits, exponent = body:match("^([%d.]+)e([+-]?%d+)$")
  if (digits or body):find("^%d*%.?%d*$") then
    exponent = math.max(-99999, math.min(99999, tonumber(exponent or "0")))
    value = tonumber((digits or body) .. ("e%d"):format(exponent))
  end
  if not value then
    error("ValueError: could not convert string to float: '" .. text .. "'", 0)
  end
  return sign == "-" and value * -1.0 or value
end

-- Python's bytes(numbers).
local function bytes_of(numbers)
  local parts = {}
  for i, number in ipairs(numbers) do
    if number < 0 or number > 255 then
      error("ValueError: bytes must be in range(0, 256)", 0)
    end
    parts[i] = string.char(number)
  end
  return table.concat(parts)
end

-- Python's bytes.fromhex(text).
local function from_hex(text)
  if text:gsub("%x%x", ""):find("[^\t-\r ]") then
    error("ValueError: non-hexadecimal number found in fromhex() arg", 0)
  end
  return (
    text:gsub("[\t-\r ]", ""):gsub("..", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  )
end

return {
  char_at = char_at,
  substring = substring,
  byte_slice = byte_slice,
  is_ascii = is_ascii,
  not_translated = not_translated,
  only_ascii = only_ascii,
  rep = rep,
  starts_with = starts_with,
  ends_with = ends_with,
  remove_prefix = remove_prefix,
  remove_suffix = remove_suffix,
  find = find,
  rfind = rfind,
  must_find = must_find,
  split = split,
  rsplit = rsplit,
  partition = partition,
  rpartition = rpartition,
  split_words = split_words,
  rsplit_words = rsplit_words,
  byte_words = byte_words,
  byte_lines = byte_lines,
  split_lines = split_lines,
  with_line_ends = with_line_ends,
  strip = strip,
  replace = replace,
  count_text = count_text,
  expand_tabs = expand_tabs,
  capitalize = capitalize,
  title = title,
  swapcase = swapcase,
  int_digits = int_digits,
  parse_int = parse_int,
  parse_float = parse_float,
  bytes_of = bytes_of,
  from_hex = from_hex,
}

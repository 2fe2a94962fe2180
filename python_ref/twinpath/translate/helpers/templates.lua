-- Formats that are not constants. Each value comes as an operand, which knows how Python shows it.

local chars = require("characters").chars
local chr = require("characters").chr
local ord = require("characters").ord
local key_error = require("errors").key_error
local centred = require("formats").centred
local fixed = require("formats").fixed
local grouped = require("formats").grouped
local in_base = require("formats").in_base
local int_text = require("formats").int_text
local ljust = require("formats").ljust
local rjust = require("formats").rjust
local scientific = require("formats").scientific
local signed = require("formats").signed
local zero_grouped = require("formats").zero_grouped
local zfill = require("formats").zfill
local not_translated = require("text").not_translated

-- A value's kind is "str", "int", "float", "number" for either, "bool" or "other".
-- `number_kind` is its kind if it is a number, or "other" if it only looks like a Lua value.
local function format_operand(value, number_kind, to_text, to_repr)
  local kinds = { string = "str", boolean = "bool", number = number_kind or "number" }
  local kind = number_kind ~= "other" and kinds[type(value)] or "other"
  return { value = value, kind = kind, s = to_text, r = to_repr }
end

-- Python's str(value) for a `letter` of "s", and repr(value) for "r".
local function operand_text(operand, letter)
  if letter == "s" and operand.kind == "str" then
    return operand.value
  end
  local show = operand[letter] or not_translated("the text of this value, in a format that varies")
  return show(operand.value)
end

-- Its number, if it has one, and whether that may be an int.
local function operand_number(operand)
  if operand.kind == "bool" then
    return operand.value and 1 or 0, true
  elseif operand.kind == "str" or operand.kind == "other" then
    return nil, false
  end
  local is_whole = operand.kind ~= "float" and operand.value % 1 == 0
  return is_whole and operand.value + 0 or operand.value, is_whole
end

-- A number as one of the letters d b o x e f g shows it, or their capitals.
local function number_in_form(number, letter, places, has_prefix)
  local small = letter:lower()
  local text
  local base = ({ b = 2, o = 8, x = 16 })[small]
  if base then
    text = in_base(number, base, has_prefix and "0" .. small or nil)
  elseif small == "d" then
    text = int_text(number)
  elseif has_prefix or (places or 0) > 90 then
    not_translated("a float with # or so many places, in a format that varies")
  elseif small == "f" then
    text = fixed(number, places or 6)
  else
    text = scientific(number, "%." .. int_text(places or 6) .. small)
  end
  return letter == small and text or text:upper()
end

local function first_characters(text, count)
  return count and table.concat(chars(text), "", 1, math.min(count, #chars(text))) or text
end

-- The parts of what follows a field's colon. One that is left out is "", or nil if it is a number.
local function read_spec(text)
  local spec = {}
  local rest
  spec.fill, spec.align, rest = text:match("^(.[\128-\191]*)([<>=^])(.*)")
  if not rest then
    spec.fill, spec.align, rest = "", text:match("^([<>=^]?)(.*)")
  end
  local width, places
  spec.sign, spec.prefix, spec.zero, width, spec.group, places, spec.letter =
    rest:match("^([-+ ]?)(#?)(0?)(%d*)([,_]?)(%.?%d*)([bcdeEfFgGosxX%%]?)$")
  if not width or places == "." or places:find("^%d") then
    not_translated("the format " .. text)
  end
  spec.width, spec.places = tonumber(width), tonumber(places:sub(2))
  return spec
end

-- A number as a spec shows it, but for the width. It is nil if Python has no such format.
local function number_by_spec(operand, spec)
  local number, is_whole = operand_number(operand)
  local letter = spec.letter
  local text
  if letter == "" and (operand.kind == "int" or operand.kind == "bool") then
    letter = "d"
  end
  if letter == "s" or (letter:find("[bcdoxX]") and (spec.places or not is_whole)) then
    return nil
  elseif letter == "c" then
    return spec.sign .. spec.prefix .. spec.group == "" and chr(number) or nil
  elseif
    (letter == "" and (spec.places or spec.prefix ~= ""))
    or (letter:find("[boxX]") and spec.group ~= "")
  then
    not_translated("this format for a number, where the format varies")
  elseif letter == "" then
    text = operand_text(operand, "s")
  elseif letter == "%" then
    text = number_in_form(number * 100.0, "f", spec.places, spec.prefix ~= "") .. "%"
  else
    text = number_in_form(number, letter, spec.places, spec.prefix ~= "")
  end
  text = spec.group ~= "" and grouped(text, spec.group) or text
  return spec.sign:find("[+ ]") and signed(text, spec.sign) or text
end

-- Python's format(value, spec).
local function format_value(operand, written)
  if written == "" then
    return operand_text(operand, "s")
  elseif operand.kind == "other" then
    not_translated("the format " .. written .. " for what is neither text nor a number")
  end
  local spec, is_text = read_spec(written), operand.kind == "str"
  local text
  if not is_text then
    text = number_by_spec(operand, spec)
  elseif
    spec.align ~= "=" and (spec.sign .. spec.prefix .. spec.group .. spec.letter):find("^s?$")
  then
    text = first_characters(operand.value, spec.places)
  end
  if not text then
    error("ValueError: Invalid format specifier '" .. written .. "'", 0)
  end
  local fill = spec.fill ~= "" and spec.fill or spec.zero ~= "" and "0" or " "
  local align = spec.align ~= "" and spec.align or is_text and "<" or spec.zero ~= "" and "=" or ">"
  if align ~= "=" or spec.letter == "c" then
    local pad = align == "<" and ljust or align == "^" and centred or rjust
    return pad(text, spec.width or 0, fill)
  elseif fill == "0" and spec.group ~= "" then
    return zero_grouped(text, spec.width or 0, spec.group)
  end
  local has_prefix = spec.prefix ~= "" and spec.letter:find("[boxX]")
  return zfill(text, spec.width or 0, fill, has_prefix and "^[-+ ]?0%a" or "^[-+ ]?")
end

-- Python's form.format(...). `named` is a table of operands, or a function that looks one up.
local function format_fields(form, operands, named)
  local count, is_numbered = 0, false
  local function operand_for(name)
    if name:find("[.[{\128-\255]") then
      not_translated("the field {" .. name .. "}, in a format that varies")
    elseif name:find("%D") then
      return type(named) == "function" and named(name) or (named or {})[name] or key_error(name)
    end
    count, is_numbered = name == "" and count + 1 or count, is_numbered or name ~= ""
    if is_numbered and count > 0 then
      error("ValueError: cannot switch between automatic and manual field numbering", 0)
    elseif not operands then
      error("ValueError: Format string contains positional fields", 0)
    end
    return operands[name == "" and count or tonumber(name) + 1]
      or error("IndexError: Replacement index out of range for positional args tuple", 0)
  end
  local function filled_in(text, depth)
    local parts, position = {}, 1
    while position <= #text do
      local plain = text:match("^[^{}]+", position)
      local pair = text:match("^{{", position) or text:match("^}}", position)
      local field = not (plain or pair) and text:match("^%b{}", position)
      if plain or pair then
        parts[#parts + 1] = plain or pair:sub(2)
      elseif field and depth < 2 then
        local name, conversion, spec = field:match("^{([^!:]*)([^:]*):?(.*)}$")
        local operand = operand_for(name)
        if conversion ~= "" then
          local letter = conversion:match("^!([sr])$") or not_translated("the field " .. field)
          operand = format_operand(operand_text(operand, letter))
        end
        parts[#parts + 1] = format_value(operand, filled_in(spec, depth + 1))
      else
        error("ValueError: unmatched '{' or '}' in format string", 0)
      end
      position = position + #(plain or pair or field)
    end
    return table.concat(parts)
  end
  return filled_in(form, 0)
end

-- A number as a conversion such as %+.3d shows it, but for the width.
local function percent_number(operand, flags, places, letter)
  local number, is_whole = operand_number(operand)
  if not number or (letter:find("[coxX]") and not is_whole) then
    error("TypeError: %" .. letter .. " format: a number of its kind is required", 0)
  elseif letter == "c" then
    return (number < 0 or number > 1114111) and error("OverflowError: %c arg not in range", 0)
      or chr(number)
  elseif letter:find("[diu]") then
    if number ~= number or math.abs(number) == math.huge then
      error((number ~= number and "ValueError" or "OverflowError") .. ": cannot convert float", 0)
    end
    number, letter = number - math.fmod(number, 1), "d"
  end
  local text = number_in_form(number, letter, places, flags:find("#"))
  if places and letter:find("[doxX]") then
    local head = text:match("^%-?0[oxX]") or text:match("^%-?")
    text = head .. rjust(text:sub(#head + 1), places, "0")
  end
  local sign = flags:match("%+") or flags:match(" ")
  return sign and signed(text, sign) or text
end

local function percent_field(operand, flags, width, places, letter)
  local text
  if letter == "s" or letter == "r" then
    text = first_characters(operand_text(operand, letter), places)
  elseif letter == "c" and operand.kind == "str" then
    text = chr(ord(operand.value))
  elseif letter:find("[cdiuoxXeEfFgG]") then
    text = percent_number(operand, flags, places, letter)
  elseif letter == "a" then
    not_translated("%a in a format")
  else
    error("ValueError: unsupported format character '" .. letter .. "'", 0)
  end
  if width < 0 or flags:find("%-") then
    return ljust(text, math.abs(width))
  elseif flags:find("0") and letter:find("[^src]") then
    return zfill(text, width, "0", text:match("^[-+ ]?0[oxX]") and "^[-+ ]?0%a" or "^[-+ ]?")
  end
  return rjust(text, width)
end

-- Python's form % values. If those are a dict, `look_up` gives the operand for a key.
local function format_percent(form, operands, look_up)
  local used = 0
  local function next_operand()
    used = used + 1
    return operands[used] or error("TypeError: not enough arguments for format string", 0)
  end
  local function size_from(written)
    if written ~= "*" then
      return tonumber(written) or 0
    end
    local size, is_whole = operand_number(next_operand())
    return is_whole and size or error("TypeError: * wants int", 0)
  end
  local parts, rest = {}, form
  while rest:find("%", 1, true) do
    local plain, after = rest:match("^([^%%]*)%%(.*)")
    local key = after:match("^%b()") or ""
    local flags, width, dot, places, letter, tail =
      after:match("^([-+ #0]*)(%*?%d*)(%.?)(%*?%d*)[hlL]?(.?)(.*)", #key + 1)
    if letter == "(" or (dot == "" and places ~= "") or (width .. "." .. places):find("%*%d") then
      not_translated("the format " .. form)
    elseif key ~= "" and not look_up then
      error("TypeError: format requires a mapping", 0)
    elseif key ~= "" then
      operands, used = { look_up(key:sub(2, -2)) }, 0
    end
    if after:sub(1, 1) == "%" then
      parts[#parts + 1] = plain .. "%"
    else
      width, places = size_from(width), dot ~= "" and math.max(0, size_from(places)) or nil
      local operand = letter ~= "" and next_operand() or error("ValueError: incomplete format", 0)
      parts[#parts + 1] = plain .. percent_field(operand, flags, width, places, letter)
    end
    rest = tail
  end
  if used < #operands and not look_up then
    error("TypeError: not all arguments converted during string formatting", 0)
  end
  return table.concat(parts) .. rest
end

return {
  format_operand = format_operand,
  operand_text = operand_text,
  operand_number = operand_number,
  number_in_form = number_in_form,
  first_characters = first_characters,
  read_spec = read_spec,
  number_by_spec = number_by_spec,
  format_value = format_value,
  format_fields = format_fields,
  percent_number = percent_number,
  percent_field = percent_field,
  format_percent = format_percent,
}

-- Values whose type only the running Lua knows, and what Python can ask about any value.

local chars = require("characters").chars
local TAGS = require("dicts").TAGS
local has_key = require("dicts").has_key
local keep_order = require("dicts").keep_order
local keys_of = require("dicts").keys_of
local ordered = require("dicts").ordered
local put = require("dicts").put
local sorted_keys = require("dicts").sorted_keys
local sparse_count = require("dicts").sparse_count
local sparse_lookup = require("dicts").sparse_lookup
local is_object = require("errors").is_object
local quoted = require("formats").quoted
local shown = require("formats").shown
local collect = require("iterators").collect
local iterate = require("iterators").iterate
local as_key = require("keys").as_key
local at = require("lists").at
local concat = require("lists").concat
local contains = require("lists").contains
local repeated = require("lists").repeated
local as_int = require("numbers").as_int
local as_number = require("numbers").as_number
local equal = require("order").equal
local or_none = require("sparse").or_none
local size_of = require("sparse").size_of
local sparse_at = require("sparse").sparse_at
local sparse_set = require("sparse").sparse_set
local without_holes = require("sparse").without_holes
local rep = require("text").rep

local function tagged(value, tag)
  if value then
    TAGS[value] = tag
  end
  return value
end

local function tag_of(value)
  return TAGS[value]
end

-- The tables that sort_of has been through, so that it walks a long one only once.
local LONG_SEQUENCES = setmetatable({}, { __mode = "k" })

-- Lua's `type`, with "object", "dict", "set" or "sequence" for a table. One that the game made has
-- no tag, and is a sequence if its keys are 1 to n, or it has numbers for keys and a size `n`.
local function sort_of(value)
  if type(value) ~= "table" then
    return type(value)
  elseif TAGS[value] then
    return (TAGS[value] == "list" or TAGS[value] == "deque") and "sequence" or TAGS[value]
  elseif is_object(value) then
    return "object"
  end
  if getmetatable(value) then
    return "dict"
  elseif LONG_SEQUENCES[value] then
    return "sequence"
  end
  local is_sized, count = type(value.n) == "number", 0
  for key in pairs(value) do
    if type(key) ~= "number" and not (is_sized and key == "n") then
      return "dict"
    end
    count = count + 1
  end
  for place = 1, is_sized and 0 or count do
    if value[place] == nil then
      return "dict"
    end
  end
  LONG_SEQUENCES[value] = count > 8 or nil
  return "sequence"
end

-- "list", "deque" or "tuple", for a sequence.
local function sequence_kind(value)
  return sort_of(value) == "sequence" and (TAGS[value] or "tuple")
end

local OBJECT = {}
OBJECT.__index = OBJECT

-- Python's object(), which is equal only to itself.
local function bare_object()
  return setmetatable({}, OBJECT)
end

local function is_bare_object(value)
  return rawequal(getmetatable(value), OBJECT)
end

local function is_class(value)
  return type(value) == "table" and rawequal(rawget(value, "__index"), value)
end

local function unsupported(action, value)
  error("TypeError: cannot " .. action .. " a " .. type(value), 0)
end

-- Python's len.
local function length(value)
  local shape = sort_of(value)
  if shape == "string" then
    return #chars(value)
  elseif shape == "sequence" then
    return size_of(value)
  end
  return (shape == "dict" or shape == "set") and sparse_count(value)
    or unsupported("measure", value)
end

-- Python's container[key].
local function item_of(container, key)
  local shape = sort_of(container)
  if shape == "sequence" then
    return sparse_at(container, as_int(key))
  elseif shape == "string" then
    return at(chars(container), as_int(key))
  elseif shape ~= "dict" then
    unsupported("index", container)
  end
  return sparse_lookup(container, as_key(key))
end

-- Python's container[key] = value.
local function set_item(container, key, value)
  local shape = sort_of(container)
  if shape == "sequence" and (type(key) == "number" or next(container)) then
    sparse_set(container, as_int(key), value)
  elseif shape == "dict" or shape == "sequence" then
    put(keep_order(container), as_key(key), value)
  else
    unsupported("set an item of", container)
  end
end

-- What a Python loop would walk, as an iterator.
local function each_of(value)
  local shape = sort_of(value)
  if shape == "sequence" or shape == "function" then
    return iterate(without_holes(value, "NotTranslated: a loop over a value of unknown type"))
  elseif shape == "string" then
    return iterate(chars(value))
  end
  return iterate(
    (shape == "dict" or shape == "set") and keys_of(value) or unsupported("walk", value)
  )
end

-- Python's `wanted in container`.
local function is_in(wanted, container)
  local shape = sort_of(container)
  if shape == "string" then
    return container:find(
      type(wanted) == "string" and wanted or unsupported("find", wanted),
      1,
      true
    ) ~= nil
  elseif shape == "dict" or shape == "set" then
    return wanted ~= nil and has_key(container, as_key(wanted))
  end
  return contains(collect(each_of(container)), wanted, equal)
end

-- Python's a * b, for numbers, text or lists.
local function multiply(a, b)
  if type(b) == "string" or type(b) == "table" then
    a, b = b, a
  end
  if type(a) == "string" then
    return rep(a, as_int(b))
  end
  return sort_of(a) == "sequence" and repeated(a, as_int(b)) or as_number(a) * as_number(b)
end

-- Python's str or repr. A list cannot be told from a tuple here, so only plain values will do.
local function any_text(value, is_repr)
  if type(value) == "table" or type(value) == "function" then
    error("NotTranslated: the text of a " .. sort_of(value) .. " of unknown type", 0)
  end
  return is_repr and type(value) == "string" and quoted(value) or shown(value)
end

-- Python's id: a number that no other value has.
local IDENTITIES = setmetatable({}, { __mode = "k" })
local identities_given = 0

local function identity(value)
  local key = or_none(value)
  if not IDENTITIES[key] then
    identities_given = identities_given + 1
    IDENTITIES[key] = identities_given
  end
  return IDENTITIES[key]
end

-- A Python function can have attributes. These are kept beside it.
local FUNCTION_FIELDS = setmetatable({}, { __mode = "k" })

local function fields_of(owner)
  FUNCTION_FIELDS[owner] = FUNCTION_FIELDS[owner] or {}
  return FUNCTION_FIELDS[owner]
end

-- A copy of Python's object.__dict__. The fields that `names` lists come first.
local function object_fields(object, names)
  local fields = ordered()
  for _, name in ipairs(concat(names, sorted_keys(object))) do
    if (rawget(object, name) ~= nil or object["_has_" .. name]) and not name:find("^_has_") then
      put(fields, name, rawget(object, name))
    end
  end
  return tagged(fields, "dict")
end

-- The number or text in an object whose class is built on int, float or str.
local function unboxed(value)
  return is_object(value) and value._boxed or value
end

local function must_have(value, name)
  if value == nil then
    error("AttributeError: no attribute '" .. name .. "'", 0)
  end
  return value
end

return {
  tagged = tagged,
  tag_of = tag_of,
  LONG_SEQUENCES = LONG_SEQUENCES,
  sort_of = sort_of,
  sequence_kind = sequence_kind,
  OBJECT = OBJECT,
  bare_object = bare_object,
  is_bare_object = is_bare_object,
  is_class = is_class,
  unsupported = unsupported,
  length = length,
  item_of = item_of,
  set_item = set_item,
  each_of = each_of,
  is_in = is_in,
  multiply = multiply,
  any_text = any_text,
  IDENTITIES = IDENTITIES,
  identities_given = identities_given,
  identity = identity,
  FUNCTION_FIELDS = FUNCTION_FIELDS,
  fields_of = fields_of,
  object_fields = object_fields,
  unboxed = unboxed,
  must_have = must_have,
}

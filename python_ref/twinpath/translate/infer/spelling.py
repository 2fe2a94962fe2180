"""Types in words: as Python for messages, and as LuaCATS for annotations."""

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Box, Kind, Plain, Type

DEEPEST = 5
PLAIN = {Plain.NONE: "nil", Plain.BOOL: "boolean", Plain.TRANSLATION: "table<string, string>"}
PLAIN[Plain.RANDOM] = "{ words: integer[], used: integer }"


def in_python(of: Type) -> str:
    def word(kind: Kind) -> str:
        match kind:
            case Plain():
                return kind.value
            case k.Number():
                return "int" if kind.is_whole else "float"
            case k.Text():
                return "bytes" if kind.is_bytes else "str"
            case k.Instance(owner) | k.Member(owner):
                return owner.__name__
            case Box():
                return kind.kind
        return {k.Tuple: "tuple", k.Regex: "a pattern", k.ClassOf: "a class"}.get(
            type(kind), "a function"
        )

    return " | ".join(dict.fromkeys(map(word, of.kinds))) or "nothing"


def kind_in_lua(kind: Kind, depth: int) -> str:
    def inner(of: Type) -> str:
        return in_lua(of, depth + 1)

    match kind:
        case Plain():
            return PLAIN.get(kind, "any")
        case k.Number():
            return "integer" if kind.is_whole else "number"
        case k.Text():
            return "string"
        case k.Instance(owner) | k.Member(owner):
            return owner.__name__
        case k.Tuple(parts) if parts:
            return f"[{', '.join(map(inner, parts))}]"
        case k.Callback(parameters, result):
            listed = (f"{chr(97 + at % 26)}: {inner(each)}" for at, each in enumerate(parameters))
            return f"fun({', '.join(listed)}): {inner(result)}"
        case k.Callee():
            return "function"
        case Box(kind="dict"):
            if kind.fields and not kind.item.type and all(map(str.isidentifier, kind.fields)):
                return f"{{ {', '.join(f'{n}: {inner(s.type)}' for n, s in kind.fields.items())} }}"
            return f"table<{inner(kind.key.type)}, {inner(kind.values)}>"
        case Box(kind="set"):
            return f"table<{inner(kind.item.type)}, true>"
        case Box(kind="iterator"):
            return f"fun(): {inner(k.join(kind.item.type or k.ANY, k.NONE))}"
        case Box():
            item = inner(kind.item.type)
            return (
                f"({item})[]" if "|" in item or item[-1] == "?" or "fun(" in item else f"{item}[]"
            )
    return "table"


def in_lua(of: Type, depth: int = 0) -> str:
    if not of or of.has(Plain.ANY) or depth > DEEPEST:
        return "any"
    kinds = of.each(k.Callback) or of.present.kinds or of.kinds
    words = list(dict.fromkeys(kind_in_lua(kind, depth) for kind in kinds))
    if "number" in words and "integer" in words:
        words.remove("integer")
    text = "|".join(words)
    if len(text) > 60:
        text = "table" if of.all(Box | k.Tuple | k.Instance) else "any"
    if not (of.may_be_nil and of.present):
        return text
    return f"({text})|nil" if text[:4] == "fun(" else f"{text}|nil" if words[1:] else f"{text}?"

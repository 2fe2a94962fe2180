"""Rules for text and bytes. Where one for ASCII is shorter, it stands first."""

import unicodedata

from twinpath.translate.rules.rule import Python, Rule, Special

CLASSES = {"alpha": "%a", "digit": "%d", "decimal": "%d", "numeric": "%d", "alnum": "%w"}
BYTE_SPACES = repr(b" \t\n\v\f\r")
CODEC = "encoding: text = 'utf-8', errors: text = 'strict'"
SOUGHT = "part: str, start: bound = None, end: bound = None"
TRANSLATED_BY_CODE = """
    parts = []
    for character in text:
        if ord(character) not in table:
            parts.append(character)
        elif (new := table[ord(character)]) is not None:
            parts.append(new if isinstance(new, str) else chr(new))
    "".join(parts)
"""
TO_BYTES = """
    if length < 0 or byteorder not in ("big", "little"):
        raise ValueError("to_bytes needs a length that is not negative, and 'little' or 'big'")
    rest = number
    digits = []
    for _ in range(length):
        digits.append(rest % 256)
        rest //= 256
    if rest != (-1 if signed and (digits[-1] > 127 if digits else number < 0) else 0):
        raise OverflowError("int too big to convert")
    bytes(digits[::-1] if byteorder == "big" else digits)
"""

ASCII_CATEGORIES = "".join(unicodedata.category(chr(code)) for code in range(128))

RULES = [
    Rule(
        "unicodedata.category(character: str)",
        Python(
            "at = 2 * ord(unicodedata.normalize('NFC', character))\n"
            f"{ASCII_CATEGORIES!r}[at : at + 2]"
        ),
    ),
    Rule("unicodedata.combining(x: str)", Python("0 * ord(unicodedata.normalize('NFC', x))")),
    Rule("str()", Python('""')),
    Rule("str(value)", Special("text.as_text", False)),
    Rule("repr(value)", Special("text.as_text", True)),
    Rule("format(value, spec: text = '')", Special("templates.with_spec")),
    Rule("str.format(form: text, *values, **named)", Special("templates.with_format")),
    Rule("str.format of a list(form: text, *values, **named)", Special("templates.with_spread")),
    Rule("str.format_map(form: text, table)", Special("templates.with_mapping")),
    Rule("format_operand(value)", Special("templates.operand")),
    Rule("print(*values: unread, sep: text = ' ')", Special("text.printed")),
    Rule("ord(character: str)", Special("text.code_of")),
    Rule("chr(code: int)", Special("text.character_of")),
    Rule("operator add(a: text, b: str)", Special("text.joined_text")),
    Rule("operator add(a: str, b: text)", Special("text.joined_text")),
    Rule("operator mul(text: text, times: int) -> str", "rep(text, times)"),
    Rule("operator mul(times: int, text: text) -> str", "rep(text, times)"),
    Rule("operator mod(form: text, given)", Special("templates.with_percent")),
    Rule(
        "get_slice(text: ascii, start: bound, stop: bound, step: bound)",
        Special("text.ascii_slice"),
    ),
    Rule("get_slice(text: text, a: bound, b: bound, n: bound) -> str", "text_slice(text, a, b, n)"),
    Rule("str.join(separator: str, items: listed)", Special("text.join")),
    Rule("str.upper(text: ascii) -> text", "text:upper()"),
    Rule("str.lower|str.casefold(text: ascii) -> text", "text:lower()"),
    Rule("str.lower(text: str)", Special("text.lowered")),
    *(
        Rule(f"str.{n}(text: ascii) -> text", f"{n}(text)")
        for n in ("capitalize", "title", "swapcase")
    ),
    *(
        Rule(f"str.{n}(text: str) -> unicode", f"text_{n}(text)")
        for n in ("upper", "title", "swapcase", "casefold")
    ),
    Rule("str.capitalize(text: str) -> unicode", "text_title(text, true)"),
    *(
        Rule(f"str.is{n}(text: ascii) -> bool", f'text:find("^{c}+$") ~= nil')
        for n, c in CLASSES.items()
    ),
    Rule("str.isupper(text: ascii) -> bool", "text == text:upper() and text ~= text:lower()"),
    Rule("str.islower(text: ascii) -> bool", "text == text:lower() and text ~= text:upper()"),
    *(
        Rule(f"str.is{n}(text: str) -> bool", f"is_{n}(text)")
        for n in (*CLASSES, "upper", "lower", "printable")
    ),
    Rule("str.isspace(text: str)", Python('text != "" and text.strip() == ""')),
    Rule("str.istitle(text: ascii)", Python("text == text.title() and text != text.lower()")),
    Rule("str.istitle(text: str) -> bool", "is_title(text)"),
    Rule("str.isascii(text: str) -> bool", "is_ascii(text)"),
    Rule("str.startswith(text: str, prefix: str) -> bool", "starts_with(text, prefix)"),
    Rule("str.endswith(text: str, suffix: str) -> bool", "ends_with(text, suffix)"),
    Rule("str.startswith(text: str, options: dense)", Special("text.any_of", "startswith")),
    Rule("str.endswith(text: str, options: dense)", Special("text.any_of", "endswith")),
    Rule(
        "str.startswith(text: str, prefix, start: int)",
        Python("start <= len(text) and text[start:].startswith(prefix)"),
    ),
    *(
        Rule(
            f"str.{name}(text: str, part, start: bound, end: bound = None)",
            Python(f"text.find(text[:0], start, end) >= 0 and text[start:end].{name}(part)"),
        )
        for name in ("startswith", "endswith")
    ),
    Rule("str.removeprefix(text: str, prefix: str) -> str", "remove_prefix(text, prefix)"),
    Rule("str.removesuffix(text: str, suffix: str) -> str", "remove_suffix(text, suffix)"),
    Rule(f"str.find(text: ascii, {SOUGHT}) -> position", "find(text, part, start, end)"),
    Rule(
        f"str.find(text: str, {SOUGHT}) -> position", "by_character(find, text, part, start, end)"
    ),
    Rule(f"str.rfind(text: ascii, {SOUGHT}) -> position", "rfind(text, part, start, end)"),
    Rule(
        f"str.rfind(text: str, {SOUGHT}) -> position", "by_character(rfind, text, part, start, end)"
    ),
    Rule(f"str.index(text: ascii, {SOUGHT}) -> natural", "must_find(find(text, part, start, end))"),
    Rule(
        f"str.index(text: str, {SOUGHT}) -> natural",
        "must_find(by_character(find, text, part, start, end))",
    ),
    Rule(
        f"str.rindex(text: ascii, {SOUGHT}) -> natural", "must_find(rfind(text, part, start, end))"
    ),
    Rule(
        f"str.rindex(text: str, {SOUGHT}) -> natural",
        "must_find(by_character(rfind, text, part, start, end))",
    ),
    Rule("str.count(text: str, part: str) -> natural", "count_text(text, part)"),
    Rule(
        "str.count(text: str, part: str, start: bound, end: bound = None)",
        Python("text[start:end].count(part) if text.find(part, start, end) >= 0 else 0"),
    ),
    Rule(
        "str.replace(text: str, old: str, new: str, count: int = None) -> str",
        "replace(text, old, new, count)",
    ),
    Rule(
        "str.split(text: str, sep: str, maxsplit: int = None) -> nonempty[str]",
        "split(text, sep, maxsplit)",
    ),
    Rule(
        "str.split(text: ascii, sep: none = None, maxsplit: int = None) -> list[str]",
        "split_words(text, maxsplit)",
    ),
    Rule(
        "str.split(text: str, sep: none = None, maxsplit: int = None) -> list[str]",
        "text_words(text, maxsplit)",
    ),
    Rule(
        "str.rsplit(text: str, sep: str, maxsplit: int = None) -> nonempty[str]",
        "rsplit(text, sep, maxsplit)",
    ),
    Rule(
        "str.rsplit(text: ascii, sep: none = None, maxsplit: int = None) -> list[str]",
        "rsplit_words(text, maxsplit)",
    ),
    Rule(
        "str.rsplit(text: str, sep: none = None, maxsplit: int = None) -> list[str]",
        "rsplit_words(text, maxsplit, blanked(text))",
    ),
    Rule("str.splitlines(text: str) -> list[str]", "split_lines(text)"),
    Rule(
        "str.splitlines(text: str, keepends: bool) -> list[str]",
        "with_line_ends(text, keepends, split_lines)",
    ),
    Rule("str.partition(text: str, sep: str) -> tuple[str, str, str]", "partition(text, sep)"),
    Rule("str.rpartition(text: str, sep: str) -> tuple[str, str, str]", "rpartition(text, sep)"),
    *(
        Rule(f"str.{name}({parameters}) -> str", f"{helper}(text, unwanted, {side})")
        for name, side in [("strip", "nil"), ("lstrip", '"left"'), ("rstrip", '"right"')]
        for parameters, helper in [
            ("text: ascii, unwanted: str = None", "strip"),
            ("text: str, unwanted: ascii", "strip"),
            ("text: str, unwanted: str = None", "text_strip"),
        ]
    ),
    *(
        Rule(f"str.{n}(text: str, width: int, fill: str = None) -> str", f"{n}(text, width, fill)")
        for n in ("ljust", "rjust", "center")
    ),
    Rule("str.zfill(text: str, width: int) -> str", "zfill(text, width)"),
    Rule("str.expandtabs(text: str, tabsize: int = 8) -> str", "expand_tabs(text, tabsize)"),
    Rule("str.maketrans(old: str, new: str, dropped: str = None)", Special("text.translation")),
    Rule(
        "str.maketrans(table: dict)",
        Python("{ord(old) if isinstance(old, str) else old: new for old, new in table.items()}"),
    ),
    Rule("str.translate(text: str, table: dict)", Special("text.by_code", TRANSLATED_BY_CODE)),
    Rule("str.translate(text: str, table)", Special("text.translate")),
    Rule(f"str.encode|bytes(text: text, {CODEC})", Special("text.encoded")),
    Rule(f"bytes.decode(text: bytes, {CODEC})", Special("text.decoded")),
    Rule("str(text: bytes, encoding: text, errors: text = 'strict')", Special("text.decoded")),
    Rule("unicodedata.normalize(form: text, text: str)", Special("text.normalized")),
    # Where bytes differ from ASCII text: in what is white space, and in counting every byte.
    *(
        Rule(f"bytes.{name}(data: bytes)", Python(f"str.{name}(data, {BYTE_SPACES})"))
        for name in ("strip", "lstrip", "rstrip")
    ),
    Rule("bytes.isspace(data: bytes)", Python('data != b"" and data.strip() == b""')),
    Rule(
        "bytes.split(data: bytes, sep: none = None, maxsplit: int = None) -> list[bytes]",
        "byte_words(data, maxsplit)",
    ),
    Rule(
        "bytes.rsplit(data: bytes, sep: none = None, maxsplit: int = None)",
        Python("[word[::-1] for word in data[::-1].split(None, maxsplit)][::-1]"),
    ),
    Rule("bytes.splitlines(data: bytes) -> list[bytes]", "byte_lines(data)"),
    Rule(
        "bytes.splitlines(data: bytes, keepends: bool) -> list[bytes]",
        "with_line_ends(data, keepends, byte_lines, true)",
    ),
    *(
        Rule(
            f"bytes.{name}(data: bytes, width: int, fill: bytes = None) -> bytes",
            f"{name}(data, width_in_bytes(data, width), fill)",
        )
        for name in ("ljust", "rjust", "zfill")
    ),
    Rule(
        "bytes.center(data: bytes, width: int, fill: bytes = b' ')",
        Python(
            "data.rjust(len(data) + (width - len(data) + width % 2) // 2, fill).ljust(width, fill)"
        ),
    ),
    Rule(
        "bytes.count(data: bytes, part: bytes)",
        Python("len(data.split(part)) - 1 if part else len(data) + 1"),
    ),
    Rule(
        "bytes.replace(data: bytes, old: bytes, new: bytes, count: int = None) -> bytes",
        'replace(data, old, new, count, ".")',
    ),
    Rule(
        "bytes.expandtabs(data: bytes, tabsize: int = 8) -> bytes",
        "expand_tabs(data, tabsize, true)",
    ),
    Rule("bytes()", Python('b""')),
    Rule("bytes(size: int)", Python('b"\\0" * size')),
    Rule("bytes(numbers: listed) -> bytes", "bytes_of(numbers)"),
    Rule("bytes.hex(data: bytes)", Python('"".join([f"{byte:02x}" for byte in data])')),
    Rule("bytes.hex(data: bytes, sep: text)", Python('sep.join([f"{byte:02x}" for byte in data])')),
    Rule("bytes.fromhex(text: str) -> bytes", "from_hex(text)"),
    Rule(
        "int.to_bytes(number: int, length: int = 1, byteorder: text = 'big', *, "
        "signed: bool = False)",
        Python(TO_BYTES),
    ),
    Rule(
        "int.from_bytes(data: bytes, byteorder: text = 'big')",
        Special("numbers.from_bytes"),
    ),
]

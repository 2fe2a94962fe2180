"""What a line typed into chat means: speech, or a command with checked arguments."""

import re
import string
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Spec:
    rank: str
    params: tuple[tuple[str, str], ...]  # name, kind
    required: int


@dataclass
class Command:
    name: str
    args: dict[str, int | str] = field(default_factory=dict)
    error: str | None = None


RANKS = {"guest": 0, "player": 1, "moderator": 2, "admin": 3}
COMMANDS = {
    "help": Spec("guest", (("topic", "word"),), 0),
    "say": Spec("guest", (("message", "text"),), 1),
    "whisper": Spec("player", (("to", "player"), ("message", "text")), 2),
    "home": Spec("player", (), 0),
    "mute": Spec("moderator", (("who", "player"), ("seconds", "duration")), 1),
    "teleport": Spec("moderator", (("x", "coordinate"), ("y", "coordinate")), 2),
    "ban": Spec("admin", (("who", "player"), ("seconds", "duration"), ("reason", "text")), 2),
    "give": Spec("admin", (("to", "player"), ("item", "word"), ("count", "count")), 2),
}
ALIASES = {"?": "help", "w": "whisper", "msg": "whisper", "tp": "teleport", "g": "give"}
DEFAULTS = {"seconds": 600, "count": 1}
UNITS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
MAX_DURATION = 365 * 86400
MAX_MESSAGE = 120
WORLD_EDGE = 30000

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{2,15}")
MENTION = re.compile(r"(?<![A-Za-z0-9_])@([A-Za-z0-9_]+)")
# Names and commands are ASCII, and str.lower would fold other letters into them.
LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def clean(text: str) -> str:
    """Drop colour codes such as ^3, and make each run of blanks or controls one space."""
    return re.sub(r"[\x00-\x20\x7f]+", " ", re.sub(r"\^[0-9]", "", text)).strip(" ")


def shorten(text: str, limit: int = MAX_MESSAGE) -> str:
    if limit < 4:
        raise ValueError("no room for an ellipsis")
    return text if len(text) <= limit else text[: limit - 3] + "..."


def tokenize(line: str) -> list[str]:
    """Split on spaces. Double quotes group words, and inside them a backslash escapes."""
    tokens: list[str] = []
    word: list[str] | None = None
    quoted = escaped = False
    for char in line:
        if char == " " and not quoted:
            if word is not None:
                tokens.append("".join(word))
            word = None
            continue
        word = word or []
        if escaped:
            word.append(char)
            escaped = False
        elif char == "\\" and quoted:
            escaped = True
        elif char == '"':
            quoted = not quoted
        else:
            word.append(char)
    if quoted:
        raise ValueError("unclosed quote")
    if word is not None:
        tokens.append("".join(word))
    return tokens


def quote(word: str) -> str:
    """The text that tokenize reads back as this one word."""
    if word and not re.search(r'[ "]', word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def parse_int(text: str, low: int, high: int) -> int | None:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return None
    return int(text) if low <= int(text) <= high else None


def parse_duration(text: str) -> int | None:
    """Seconds in "1h30m", largest unit first. A bare number is minutes."""
    text = text.translate(LOWER)
    if re.fullmatch(r"[0-9]+", text):
        text += "m"
    if not re.fullmatch(r"(?:[0-9]{1,8}[wdhms])+", text):
        return None
    total, previous = 0, None
    for digits, unit in re.findall(r"([0-9]+)([a-z])", text):
        if previous is not None and UNITS[unit] >= previous:
            return None
        previous = UNITS[unit]
        total += int(digits) * previous
    return total if 0 < total <= MAX_DURATION else None


def format_duration(seconds: int, parts: int = 2) -> str:
    shown = []
    for unit, size in UNITS.items():
        if seconds >= size and len(shown) < parts:
            amount, seconds = divmod(seconds, size)
            shown.append(f"{amount}{unit}")
    return " ".join(shown) or "now"


def player_name(text: str) -> str | None:
    name = text.removeprefix("@")
    return name.translate(LOWER) if NAME.fullmatch(name) else None


def mentions(message: str) -> list[str]:
    """Who is pinged, once each. An address such as bob@example is no ping."""
    names = (player_name(found) for found in MENTION.findall(message))
    return list(dict.fromkeys(name for name in names if name))


def resolve(word: str) -> str | None:
    """A command by its name, an alias, or a prefix of two letters or more."""
    word = word.translate(LOWER)
    if word in ALIASES:
        return ALIASES[word]
    matches = [name for name in COMMANDS if name.startswith(word)]
    return matches[0] if len(word) >= 2 and len(matches) == 1 else None


def allowed(rank: str, command: str) -> bool:
    return command in COMMANDS and RANKS.get(rank, 0) >= RANKS[COMMANDS[command].rank]


def usage(command: str) -> str:
    spec = COMMANDS[command]
    words = ["/" + command]
    for i, (name, kind) in enumerate(spec.params):
        label = name + "..." if kind == "text" else name
        words.append(f"<{label}>" if i < spec.required else f"[{label}]")
    return " ".join(words)


def complete(typed: str, rank: str) -> tuple[str, list[str]]:
    """Tab completion: the line as far as it is certain, and the commands that fit."""
    if not typed.startswith("/"):
        return typed, []
    start = typed[1:].translate(LOWER)
    names = sorted(name for name in COMMANDS if name.startswith(start) and allowed(rank, name))
    return (f"/{names[0]} " if len(names) == 1 else typed), names


def _convert(kind: str, word: str) -> int | str | None:
    match kind:
        case "player":
            return player_name(word)
        case "duration":
            return parse_duration(word)
        case "count":
            return 64 if word == "stack" else parse_int(word, 1, 999)
        case "coordinate":
            return parse_int(word, -WORLD_EDGE, WORLD_EDGE)
        case "text":
            return shorten(word) or None
        case _:
            return word.translate(LOWER) or None


def parse(line: str, rank: str = "player") -> Command | None:
    """None for a blank line. A doubled slash says the rest aloud."""
    line = clean(line)
    if not line:
        return None
    if not line.startswith("/") or line.startswith("//"):
        return Command("say", {"message": shorten(line.removeprefix("/"))})
    head, _, rest = line[1:].partition(" ")
    name = resolve(head)
    if name is None:
        return Command(shorten(head, 20), error="unknown command")
    if not allowed(rank, name):
        return Command(name, error=f"needs {COMMANDS[name].rank}")
    try:
        words = tokenize(rest)
    except ValueError:
        return Command(name, error="unclosed quote")
    spec = COMMANDS[name]
    last = len(spec.params) - 1
    if spec.params and spec.params[last][1] == "text" and len(words) > last:
        words[last:] = [" ".join(words[last:])]
    if not spec.required <= len(words) <= len(spec.params):
        return Command(name, error="usage: " + usage(name))
    args: dict[str, int | str] = {}
    for i, (param, kind) in enumerate(spec.params):
        if i < len(words):
            value = _convert(kind, words[i])
            if value is None:
                return Command(name, error=f"bad {kind}: {quote(shorten(words[i], 20))}")
            args[param] = value
        elif param in DEFAULTS:
            args[param] = DEFAULTS[param]
    return Command(name, args)

"""Rules for `re`. A constant pattern is compiled now, by `pattern_steps`, and any other in Lua."""

from twinpath.translate.rules.rule import Python, Rule, Special

SEARCHED = "pattern, string: str, pos: int = None"
REPLACED = "pattern, repl: unread, string: str, count: int = None"
ATTRIBUTES = ("lastindex", "lastgroup")
"""The rules with these names are for what Python reads without a call."""

RULES = [
    Rule("re.compile(pattern, flags: int = None)", Special("patterns.compiled")),
    Rule("re.escape(pattern: str)", Special("patterns.escaped")),
    *(
        Rule(f"Pattern.{name}({SEARCHED})", Special("patterns.matching", f"re_{name}"))
        for name in ("match", "fullmatch", "search")
    ),
    Rule(f"Pattern.findall({SEARCHED})", Special("patterns.find_all")),
    Rule(f"Pattern.finditer({SEARCHED})", Special("patterns.find_each")),
    Rule("Pattern.split(pattern, string: str, maxsplit: int = None)", Special("patterns.split")),
    *(
        Rule(f"Pattern.{name}({REPLACED})", Special("patterns.substitute", name))
        for name in ("sub", "subn")
    ),
    *(
        Rule(
            f"re.{name}(pattern, string: str, flags: int = None)",
            Python(f"re.compile(pattern, flags).{name}(string)"),
        )
        for name in ("match", "fullmatch", "search", "findall", "finditer")
    ),
    Rule(
        "re.split(pattern, string: str, maxsplit: int = None, flags: int = None)",
        Python("re.compile(pattern, flags).split(string, maxsplit)"),
    ),
    *(
        Rule(
            f"re.{name}({REPLACED}, flags: int = None)",
            Python(f"re.compile(pattern, flags).{name}(repl, string, count)"),
        )
        for name in ("sub", "subn")
    ),
    Rule("Match.group(found, *wanted)", Special("patterns.groups")),
    Rule("Match.groups(found, default=None)", Special("patterns.all_groups")),
    Rule("Match.groupdict(found, default=None)", Special("patterns.named_groups")),
    Rule("Match.start(found, group=0)", Special("patterns.edge", 1)),
    Rule("Match.end(found, group=0)", Special("patterns.edge", 2)),
    Rule("Match.span(found, group=0)", Python("(found.start(group), found.end(group))")),
    Rule(
        "Match.expand(found, template: str) -> unicode",
        "re_template(found.pattern, template)(found)",
    ),
    Rule(
        "Match.lastindex(found) -> natural | None",
        "found.marks.last_end and math.floor(found.marks.last_end / 2) - 1",
    ),
    Rule(
        "Match.lastgroup(found) -> unicode | None",
        "found.pattern.names and found.pattern.names[(found.marks.last_end or 0) / 2 - 1]",
    ),
]

"""Rules for `re`. A constant pattern is compiled now, by `pattern_steps`."""

from twinpath.translate.rules.rule import Python, Rule, Special

RULES = [
    Rule("re.compile(pattern, flags: int = None)", Special("patterns.compiled")),
    *(
        Rule(
            f"Pattern.{name}(pattern: pattern, text: str)",
            Special("patterns.matching", f"re_{name}"),
        )
        for name in ("match", "fullmatch", "search")
    ),
    Rule("Pattern.findall(pattern: pattern, text: str)", Special("patterns.find_all")),
    Rule("Pattern.finditer(pattern: pattern, text: str)", Special("patterns.find_each")),
    Rule(
        "Pattern.split(pattern: pattern, text: str, maxsplit: int = None)",
        Special("patterns.split"),
    ),
    Rule(
        "Pattern.sub(pattern: pattern, repl: unread, text: str, count: int = None)",
        Special("patterns.substitute"),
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
    Rule(
        "re.sub(pattern, repl: unread, string: str, count: int = None, flags: int = None)",
        Python("re.compile(pattern, flags).sub(repl, string, count)"),
    ),
    Rule("Match.group(found: pattern, *wanted)", Special("patterns.groups")),
    Rule("Match.groups(found: pattern)", Special("patterns.all_groups")),
    Rule("Match.start(found: pattern, group=0)", Special("patterns.edge", 1)),
    Rule("Match.end(found: pattern, group=0)", Special("patterns.edge", 2)),
    Rule("Match.span(found: pattern, group=0)", Python("(found.start(group), found.end(group))")),
]

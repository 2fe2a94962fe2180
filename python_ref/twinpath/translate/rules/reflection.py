"""Rules that ask about a value or its class, and those for the world around the program."""

from twinpath.translate.rules.rule import Python, Rule, Special

SORTS = ("method", "function", "routine", "class", "generator")
CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
LOGGING = ("debug", "info", "warning", "error", "critical", "basicConfig")

TUPLE_HASH = """
    mixed = 2870177450012600261
    for item in value:
        lane = abs(item) % (2**61 - 1)
        if item < 0:
            lane = -2 if lane == 1 else -lane
        mixed = (mixed + lane * 14029467366897019727) % 2**64
        mixed = (mixed % 2**33 * 2**31 + mixed // 2**33) * 11400714785074694791 % 2**64
    mixed = (mixed + (len(value) ^ 2870177450012600261 ^ 3527539)) % 2**64
    1546275796 if mixed == 2**64 - 1 else (mixed + 2**63) % 2**64 - 2**63
"""
"""xxHash's round, as CPython has it on 64 bits. Unlike text's, it is the same in every run."""

RULES = [
    Rule("type(value)", Special("reflection.type_of")),
    Rule("class_name(value)", Special("reflection.class_name")),
    Rule("callable(value)", Special("reflection.is_callable")),
    *(Rule(f"inspect.is{sort}(value)", Special("reflection.is_sort", sort)) for sort in SORTS),
    Rule("issubclass(kind, wanted: unread)", Special("reflection.is_subclass")),
    Rule("id(value) -> natural", "identity(value)"),
    Rule("hash(value: whole)", Python("-2 if value == -1 else value")),
    Rule("hash(value: whole_tuple)", Python(TUPLE_HASH)),
    Rule("reprlib.repr(value)", Special("reflection.short_text")),
    Rule("bind_count(function, count: int)", Special("reflection.bind_count")),
    Rule("hasattr(value, name: unread)", Special("reflection.has_attribute")),
    Rule("getattr(value, name: unread, *default)", Special("reflection.get_attribute")),
    Rule("setattr(value, name: str, new)", Special("reflection.set_attribute", False)),
    Rule("object.__setattr__(value, name: str, new)", Special("reflection.set_attribute", True)),
    Rule("object.__getattribute__(value: object, name: unread)", Python("getattr(value, name)")),
    Rule("object.fields(value: object)", Special("reflection.own_fields")),
    Rule("object.set_field(value: object, name: str, new)", Special("reflection.set_field")),
    Rule(
        "object.set_fields(value: object, given: dict)",
        Python("for name, new in given.items(): object.set_field(value, name, new)\nNone"),
    ),
    Rule("delattr|object.__delattr__(value, name: text)", Special("reflection.delete_attribute")),
    Rule("any_field(value, name)", Special("reflection.any_field")),
    Rule("set_any_field(value, name, new)", Special("reflection.set_any_field")),
    Rule("must_have(found, name)", Special("reflection.must_have")),
    Rule("fail(complaint) -> None", "error(complaint, 0)"),
    Rule("or_else(found, default)", Python("default if found is None else found")),
    Rule("object()", Special("objects.sentinel")),
    Rule("object.__init__(value, *others)", Python("None")),
    Rule("object.__new__(kind)", Python("object.built(kind)")),
    Rule("tuple.__new__(kind, items: iterable)", Special("objects.new_record")),
    Rule("object.built(kind, /, **fields)", Special("objects.built")),
    Rule("functools.update_wrapper(wrapper, wrapped)", Python("wrapper")),
    Rule("sys.intern(text: str)", Python("text")),
    Rule("sys.setrecursionlimit(limit)", Python("None")),
    # A game has no log, and no use for warnings.
    Rule("warnings.warn(*given: unread, **options: unread)", Python("None")),
    *(
        Rule(f"logging.{name}(*given: unread, **options: unread)", Python("None"))
        for name in LOGGING
    ),
    *(Rule(f"time.{name}()", Special("objects.clock")) for name in CLOCKS),
]

"""What each operation does with a whole number that may be beyond 2^53.

The dicts name an operation by the helper that it calls, and the sets by its own name.
One that is not listed raises an error on such a number, and so never rounds it.
"""

WIDE_OPERATORS = {
    "+": "wide_add",
    "-": "wide_sub",
    "*": "wide_mul",
    "/": "wide_divide",
    "//": "wide_floordiv",
    "%": "wide_mod",
    "**": "wide_pow",
    "<<": "wide_lshift",
    ">>": "wide_rshift",
    "&": "wide_and",
    "|": "wide_or",
    "^": "wide_xor",
}
NEED_DIGITS = {
    "bit_count": "wide_bit_count",
    "bit_length": "wide_bit_length",
    "float_floordiv": "wide_floordiv",
    "float_mod": "wide_mod",
    "gcd": "wide_gcd",
    "in_base": "wide_in_base",
    "int_text": "wide_text",
    "isqrt": "wide_isqrt",
    "lcm": "wide_lcm",
    "number_text": "wide_number_text",
    "pow_mod": "wide_pow_mod",
    "wide_int64": "wide_int64",
}
"""These helpers look at every digit. Each has the one to call instead, if a number is wide."""
KEEP_SIZE = {
    "as_number": "wide_as_number",
    "as_int": "wide_as_int",
    "math.abs": "wide_abs",
    "power": "wide_pow",
}
"""These do as well with a float that is near the number."""
MAKE_LARGE = {
    "arrangements": "wide_arrangements",
    "binomial": "wide_binomial",
    "parse_int": "wide_parse",
    "getrandbits": "wide_random_bits",
}
"""These take numbers that fit, and give one that may not."""
WIDE_HELPERS = NEED_DIGITS | KEEP_SIZE | MAKE_LARGE
EXTREMES = {"math.min": -1, "math.max": 1, "smaller": -1, "larger": 1}

FLOATS = {"as float", "fixed", "percentage", "scientific"}
"""These convert it to a float, as do all the other functions of `math`."""
SIZES = {"type", "is_int", "shown", "get_slice", "slice", "substring", "text_slice", "sparse_at"}
SIZES |= {"sort_of", "is_object", "is_instance", "sequence_kind", "is_class", "is_bare_object"}
"""These need only to know how large it is."""
STORES = {
    "table.insert",
    "list.append",
    "list.extend",
    "list.insert",
    "sparse_append",
    "sparse_set",
}
STORES |= {"put", "setdefault", "set.update", "set slice", "sparse set slice"}
STORES |= {"heapq.heappush", "heapq.heappushpop", "heapq.heapreplace"}
"""These put it in their first argument."""
PASS_ON = {"or_none", "unmarked", "must_have", "unboxed", "unless_none", "identity"}
PASS_ON |= {"new_array", "with_border"}
PASS_ON |= {"bound", "finite", "nonzero", "truthy", "filled", "advance", "deepcopy", "false after"}
PASS_ON |= {"in list", "list.count", "list.index", "list.remove", "bisect_left", "bisect_right"}
"""These only give it back, or hand it to a function that compares."""
KEYED = {
    "get or",
    "raw get or",
    "rawget",
    "get",
    "sparse_get",
    "sparse_lookup",
    "put",
    "setdefault",
}
KEYED |= {"dict.pop", "set.remove"}
"""These take it as a key if it is their second argument, and else pass it on."""
KEY_TESTS = {"in set", "in dict", "in dict with default", "in sparse dict", "pair_key", "as_key"}
KEY_TESTS |= {"Random.seed", "random.Random"}
"""These take any argument as a key, or need its digits as much."""
NUMBER_LISTS = {"sum", "careful_sum", "hypot", "math.fsum", "statistics.mean", "add", "bytes"}
NUMBER_LISTS |= {"math.hypot of a list", "Random.choices"}
NUMBER_LISTS |= {f"statistics.{name}" for name in ("variance", "pvariance", "stdev", "pstdev")}
"""These work with the numbers in a list, and so raise an error if one is beyond 2^53."""

"""The standard library's constants, by dotted name."""

import logging
import math
import re
import string
import sys

ALPHABETS = ("ascii_letters", "ascii_lowercase", "ascii_uppercase", "printable", "punctuation")
DIGITS = ("digits", "hexdigits", "octdigits")

CONSTANTS: dict[str, object] = {
    **{f"math.{name}": getattr(math, name) for name in ("e", "inf", "nan", "pi", "tau")},
    **{f"numpy.{name}": getattr(math, name) for name in ("e", "inf", "nan", "pi")},
    "numpy.newaxis": None,
    **{f"re.{name}": int(flag) for name, flag in re.RegexFlag.__members__.items()},
    **{f"string.{name}": getattr(string, name) for name in (*ALPHABETS, *DIGITS, "whitespace")},
    **{
        f"sys.float_info.{name}": getattr(sys.float_info, name)
        for name in ("max", "min", "epsilon")
    },
    "sys.maxsize": sys.maxsize,
    "sys.hexversion": sys.hexversion,
    "sys.version_info": sys.version_info[:3],
    "sys.version_info.major": sys.version_info.major,
    **{f"logging.{name}": getattr(logging, name) for name in ("DEBUG", "INFO", "WARNING", "ERROR")},
    "NotImplemented": False,
}
SPELLINGS = {"math.pi": "math.pi", "numpy.pi": "math.pi", "math.tau": "2 * math.pi"}
"""The Lua for those that read better as an expression."""

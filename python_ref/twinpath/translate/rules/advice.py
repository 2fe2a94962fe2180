"""What to write in place of the library functions that have no translation."""

OUTSIDE = "A game's sandbox has none of this: take what it gives as an argument"
ADVICE = {
    "time datetime os sys io pathlib open input logging subprocess threading": OUTSIDE,
    "numpy scipy pandas": "Use lists and loops",
    "cmath complex": "Keep the real and imaginary parts as two floats",
    "decimal fractions": "Use whole numbers, such as cents, or a numerator and a denominator",
    "bytearray memoryview struct array": "Use a list of ints, and bytes() at the end",
    "eval exec compile globals locals vars": "Use a dict, or name the field",
    "hash": "Its value differs from run to run: use a counter or a field",
    "json pickle": "Pass the data itself, and use the host's own encoder",
}


def advice_for(name: str, otherwise: str = "Write what it does as a function of your own") -> str:
    for names, advice in ADVICE.items():
        if {name, name.partition(".")[0]} & {*names.split()}:
            return advice
    return otherwise

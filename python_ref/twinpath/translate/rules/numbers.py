"""Rules for numbers: the builtins, `math`, `statistics` and `random.Random`."""

from twinpath.translate.rules.rule import Effect, Python, Rule, Special

NORMAL = """
    while True:
        first, second = rng.random(), 1.0 - rng.random()
        normal = 1.7155277699214135 * (first - 0.5) / second
        if normal * normal / 4.0 <= -math.log(second):
            break
    mu + normal * sigma
"""
"""The ratio method of Kinderman and Monahan, which CPython uses."""
TRIANGULAR = """
    share, start, end = rng.random(), low, high
    peak = 0.5 if mode is None or low == high else (mode - low) / (high - low)
    if share > peak:
        share, peak, start, end = 1.0 - share, 1.0 - peak, high, low
    start + (end - start) * math.sqrt(share * peak)
"""

RULES = [
    Rule("abs(x: number)", Special("numbers.absolute")),
    Rule("abs(x: object)", Special("objects.by_method", "__abs__")),
    Rule("int() -> int", "0"),
    Rule("int|math.trunc(x: known_number)", Special("numbers.to_int")),
    Rule("int(x: text, base: int = None)", Special("numbers.parsed_int")),
    Rule("int(x, base: int)", Special("numbers.parsed_int")),
    Rule("int(x)", Special("numbers.converted", "int")),
    Rule("float()", Python("0.0")),
    Rule("float(x: known_number)", Special("numbers.to_float")),
    Rule("float(text: text)", Special("numbers.parsed_float")),
    Rule("float(x)", Special("numbers.converted", "float")),
    Rule("as_text(x: ascii) -> x", "x"),
    Rule("as_text(x) -> unicode", "x"),
    Rule("round(x: object, *places)", Special("objects.rounded")),
    Rule("round(x: whole)", Python("x")),
    Rule("round(x: whole, ndigits: not_negative)", Python("x")),
    Rule("round(x: number) -> int", "round(x)"),
    Rule("round(x: number, ndigits: int) -> kinds(x)", "round_to(x, ndigits)"),
    Rule("divmod(a: number, b: number)", Python("(a // b, a % b)")),
    Rule("pow(base: number, exp: number)", Python("base ** exp")),
    Rule("pow(base: int, exp: int, mod: int) -> as_large_as(mod)", "pow_mod(base, exp, mod)"),
    Rule("min(a: real, b: real, *more: real)", Special("numbers.extreme", "min")),
    Rule("max(a: real, b: real, *more: real)", Special("numbers.extreme", "max")),
    Rule("bin(x: int) -> ascii", 'in_base(x, 2, "0b")'),
    Rule("oct(x: int) -> ascii", 'in_base(x, 8, "0o")'),
    Rule("hex(x: int) -> ascii", 'in_base(x, 16, "0x")'),
    Rule("int.bit_length(x: int) -> length", "bit_length(x)"),
    Rule("int.bit_count(x: int) -> length", "bit_count(x)"),
    Rule("float.is_integer(x: number) -> bool", "x % 1 == 0"),
    *(
        Rule(f"math.{n}(x: object)", Special("objects.by_method", f"__{n}__"))
        for n in ("floor", "ceil")
    ),
    Rule("math.floor|math.ceil(x: whole)", Python("x")),
    Rule("math.floor(x: finite) -> signed_as(x)", "math.floor(x)"),
    Rule("math.ceil(x: finite) -> signed_as(x)", "math.ceil(x)"),
    Rule("math.sqrt(x: not_negative) -> magnitude", "math.sqrt(x)"),
    Rule("math.sqrt(x: number) -> magnitude", "sqrt(x)"),
    Rule("math.isqrt(n: int) -> root(n)", "isqrt(n)"),
    Rule("math.fabs(x: number)", Python("abs(float(x))")),
    Rule("math.pow(x: number, y: number)", Python("float(x) ** y")),
    Rule("math.exp(x: number) -> magnitude", "exp(x)"),
    Rule("math.log(x: number) -> float", "log(x)"),
    Rule("math.log(x: number, base: number) -> float", "log(x) / nonzero(log(base))"),
    Rule("math.log1p(x: number) -> float", "log1p(x)"),
    Rule("math.expm1(x: number) -> float", "expm1(x)"),
    Rule("math.sinh(x: number) -> float", "sinh(x)"),
    Rule("math.cosh(x: number) -> magnitude", "cosh(x)"),
    Rule("math.tanh(x: number) -> float", "tanh(x)"),
    Rule("math.erf(x: number) -> float", "erf(x)"),
    Rule("math.erfc(x: number) -> magnitude", "erfc(x)"),
    Rule("math.ldexp(x: number, i: int)", Python("float(x) * 2.0 ** i")),
    Rule("math.log2(x: number) -> float", "log2(x)"),
    Rule("math.log10(x: number) -> float", "log10(x)"),
    *(Rule(f"math.{n}(x: number) -> float", f"math.{n}(x)") for n in ("sin", "cos", "tan", "atan")),
    Rule("math.asin(x: number) -> float", "math.asin(within(x, -1, 1))"),
    Rule("math.acos(x: number) -> float", "math.acos(within(x, -1, 1))"),
    Rule("math.atan2(y: number, x: number)", Python("arc(float(y), float(x))")),
    Rule("arc(y, x) -> float", "atan2(y, x)"),
    Rule("math.degrees(x: number) -> float", "x * (180 / math.pi)"),
    Rule("math.radians(x: number) -> float", "x * (math.pi / 180)"),
    Rule("math.hypot(*parts: number)", Special("numbers.hypot")),
    Rule("math.hypot of a list(parts: dense) -> magnitude", "hypot(parts)"),
    Rule(
        "math.dist(p: iterable, q: iterable)",
        Python("math.hypot(*[a - b for a, b in zip(p, q, strict=True)])"),
    ),
    Rule("math.copysign(x: number, y: number) -> float", "copysign(x, y)"),
    Rule(
        "math.fmod(x: number, y: number) -> float",
        "math.fmod(x + 0.0, within(math.abs(y), 2 ^ -1074))",
    ),
    Rule("math.modf(x: number)", Python("(math.fmod(x, 1), x - math.fmod(x, 1))")),
    Rule("math.isnan(x: number) -> bool", "x ~= x"),
    Rule("math.isinf(x: number) -> bool", "math.abs(x) == math.huge"),
    Rule("math.isfinite(x: number) -> bool", "math.abs(x) < math.huge"),
    Rule(
        "math.isclose(a: number, b: number, *, "
        "rel_tol: number = None, abs_tol: number = None) -> bool",
        "isclose(a, b, rel_tol, abs_tol)",
    ),
    Rule("math.gcd(*values: int)", Special("numbers.folded", "gcd", 0)),
    Rule("math.lcm(*values: int)", Special("numbers.folded", "lcm", 1)),
    Rule("math.gcd of a list(values: dense)", Python("functools.reduce(math.gcd, values, 0)")),
    Rule("math.lcm of a list(values: dense)", Python("functools.reduce(math.lcm, values, 1)")),
    Rule("math.factorial(n: int) -> large", "arrangements(n)"),
    Rule("math.perm(n: int, k: int = None) -> large", "arrangements(n, k)"),
    Rule("math.comb(n: int, k: int) -> large", "binomial(n, k)"),
    Rule(
        "math.prod(values: iterable, *, start: number = 1)",
        Python("functools.reduce(lambda a, b: a * b, values, start)"),
    ),
    Rule("math.fsum(values: listed) -> float", "fsum(values)"),
    Rule("statistics.fmean(data: listed)", Python("math.fsum(data) / len(data)")),
    Rule("statistics.mean(data: listed) -> item(data) | float", "mean(data)"),
    Rule("statistics.variance(data: listed) -> item(data) | float", "variance(data, 1)"),
    Rule("statistics.pvariance(data: listed) -> item(data) | float", "variance(data, 0)"),
    Rule("statistics.stdev(data: listed) -> magnitude", "deviation(data, 1)"),
    Rule("statistics.pstdev(data: listed) -> magnitude", "deviation(data, 0)"),
    Rule(
        "statistics.median(data: iterable)",
        Python(
            """
            ordered = sorted(data)
            half = len(ordered) // 2
            ordered[half] if len(ordered) % 2 else (ordered[half - 1] + ordered[half]) / 2
            """
        ),
    ),
    Rule("struct.calcsize(form: text)", Special("structs.size_of")),
    Rule("struct.pack(form: text, *values: int)", Special("structs.pack")),
    Rule("struct.unpack(form: text, data)", Special("structs.unpack")),
    Rule(
        "struct.unpack_from(form: text, data, offset: int = 0)",
        Python("struct.unpack(form, data[offset : offset + struct.calcsize(form)])"),
    ),
    Rule("random.Random(x: bound = None) -> rng", "new_random(x)"),
    Rule("random.restored(numbers: dense) -> rng", "restored_random(numbers)"),
    Rule("Random.seed(rng: rng, a: bound = None) -> None", "reseed(rng, a)"),
    Rule("Random.getstate(rng: rng) -> rng", "random_state(rng)"),
    Rule("Random.setstate(rng: rng, state: rng) -> None", "set_random_state(rng, state)"),
    Rule(
        "Random.gauss(rng: rng, mu: number = 0.0, sigma: number = 1.0) -> float",
        "gauss(rng, mu, sigma)",
    ),
    Rule("Random.normalvariate(rng: rng, mu: number = 0.0, sigma: number = 1.0)", Python(NORMAL)),
    Rule(
        "Random.lognormvariate(rng: rng, mu: number, sigma: number)",
        Python("math.exp(rng.normalvariate(mu, sigma))"),
    ),
    Rule(
        "Random.triangular(rng: rng, low: number = 0.0, high: number = 1.0, mode: number = None)",
        Python(TRIANGULAR),
    ),
    Rule("Random.random(rng: rng) -> magnitude", "random(rng)"),
    Rule("Random.getrandbits(rng: rng, k: int)", Special("numbers.random_bits")),
    Rule("Random.randint(rng: rng, a: not_negative, b: int) -> natural", "randint(rng, a, b)"),
    Rule("Random.randint(rng: rng, a: int, b: int) -> int", "randint(rng, a, b)"),
    Rule("Random.randrange(rng: rng, stop: int) -> natural", "random_below(rng, stop)"),
    Rule(
        "Random.randrange(rng: rng, start: int, stop: int, step: int = None) -> int",
        "randrange(rng, start, stop, step)",
    ),
    Rule("Random.uniform(rng: rng, a: number, b: number) -> float", "uniform(rng, a, b)"),
    Rule(
        "Random.expovariate(rng: rng, lambd: number)",
        Python("-math.log(1.0 - rng.random()) / lambd"),
    ),
    Rule("Random.choice(rng: rng, seq: sparse)", Python("seq[rng.randrange(len(seq))]")),
    Rule("Random.choice(rng: rng, seq: listed) -> item(seq)", "choice(rng, seq)"),
    Rule(
        "Random.choices(rng: rng, population: listed, weights: listed = None) "
        "-> nonempty[item(population)]",
        "choices(rng, population, weights)",
    ),
    Rule(
        "Random.choices(rng: rng, population: listed, weights: listed = None, *, k: int) "
        "-> list[item(population)]",
        "choices(rng, population, weights, k)",
    ),
    Rule(
        "Random.sample(rng: rng, population: listed, k: int) -> list[item(population)]",
        "sample(rng, population, k)",
    ),
    Rule("Random.shuffle(rng: rng, x: dense) -> None", "shuffle(rng, x)", Effect.CHANGES),
]

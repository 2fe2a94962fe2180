"""Small random Python programs. To compare them with their Lua for ten minutes:

python tests/random_programs.py 600
"""

import contextlib
import itertools
import random
import re
import sys
import tempfile
import textwrap
import time
import warnings
from pathlib import Path

from quick_port import differences, translated
from twinpath.bridge.pool import Pool
from twinpath.translate.refusal import InternalError

# A capital stands for a Number, Bool, List, String, Optional number, Wide number, Thing or Point.
NAMES = {"N": "abc", "L": ["xs", "ys"], "S": "st", "O": "o", "W": "wwa", "T": "pq", "P": "u"}
LEAVES = {
    "N": ["0", "1", "2", "-1", "7", "-3"],
    "S": ['""', '"a"', '"b é"'],
    "O": ["None"],
    "W": ["(2**53)", "0x9E3779B97F4A7C15", "(-2**64)", "1103515245"],
}
FORMS = {
    "N": """
        (N + N);(N - N);(N * 3);(N * N % 97);(N // N);(N % N);(-N);(N & N);(N | N);(N ^ N)
        (N >> 1);abs(N);min(N, N);max(L);len(L);len(S);len(d);sum(L);L[N];xs[N];ys[-1];d[N]
        d.get(N, N);(N if B else N);(N or N);(N and N);(O or N);xs.pop();bump(N);S.find(S)
        L.count(N);L.index(N);round(N / 2);int(B);sum(v * N for v in L if v > N)
        next((v for v in L if B), N);(c := N);divmod(N, 5)[1];ord(S[N])
        (N + N + N);(N - (N - N));L[0];L[-1]
        T.count;len(T);T.take(N);P.x;P[1];(W % 1000003);(W & 255);(W >> 40) % 1024;(W % 2**32)
        W.bit_length();(W // 65536 % 32768);(W % (N or 5));bin(W).count("1");pow(W, 3, 1009)
    """,
    "B": """
        (N < N);(N <= N < N);(N == N);(N != 0);(N in L);(N in d);(S in S);(S < S);(L == L)
        (L < L);(not N);(not L);(not B);(B and B);(B or B);(o is None);bool(S)
        any(v > N for v in L);all(B for _ in L);((N, S) < (N, S));(0 <= a < len(xs))
        S.startswith(S);(T is T);(T == T);(T < T);(P == P);(P < P);(P in seen);(L is L)
        (W < W);(W == W);(W > N);bool(W & W);(W in (W, W));(W in masks)
    """,
    "L": """
        [N, N];(L + L)[:9];L[N:];L[:N];L[::-1];L[N:N:2];sorted(L)
        sorted(L, key=lambda v: v % 3, reverse=B);[v + N for v in L];[v for v in L if B]
        list(range(N % 5));list(d);list(d.values());(L or L);[i * v for i, v in enumerate(L)]
        [v - w for v, w in zip(L, L)];list(reversed(L));sorted(set(L));[N] * (N % 3)
        list(steps(N % 4));[xs[i] for i in range(len(xs))];T.items;T.items;list(TABLE);list(P)
        sorted(L, key=lambda v: v * W % 2**64);[v * W % 101 for v in L];[h.count for h in (T, T)]
    """,
    "S": """
        (S + S)[:9];S[N];S[N:];S[:N];S[::-1];str(N);f"{a}:{s:>3}";S.strip();(S or S)
        (S if B else S);"-".join(str(v) for v in L);S.replace("a", S)[:9];str(O);str(L);str(B)
        str(W);f"{w:x}";str(P);repr(T)[:40]
    """,
    "O": "d.get(N);(N if B else None);N;T.mark",
    "W": """
        (W + W);(W - W);(W * W);(W * N);(W ^ W);(W & W);(W | W);(W << 13);(W >> 7);(~W);(-W)
        (W // 3);(W % 2**64);(W & (2**64 - 1));(1 << N % 70);(W ** 2);abs(W);max(W, W)
        (W if B else W);T._state;N
    """,
    "T": "Thing(N, L);(T if B else T);(T + N);(N * T);min(T, T);T.itself()",
    "P": "Point(N, N);P._replace(x=N);max(P, P)",
}
SIMPLE = """
    a = N;b = N;c += N;b -= 1;a += 1;a, b = N, N;xs = L;ys = L;s = S;t = S;o = O;xs.append(N)
    ys.insert(N, N);xs[N] = N;ys[N] += N;xs[a], xs[b] = xs[b], xs[a];d[N] = N;d.pop(N, None)
    del xs[N];xs.sort();ys.reverse();ys[N:N] = L;log.append(N);log.append(xs[a])
    log.append(bump(N) + c);a, b = L
    w = W % 2**64;w = W & (2**70 - 1);w = W % 2**31;w ^= w >> 7;w += N;T._state = W % 2**64
    masks.add(W);p = T;q = T;p, q = q, p;u = P;seen.add(P);a, b = P;T.count += N;T.mark = O
    p.count, q.count = N, N;p.count, q.count = q.count - 1, p.count + 1;T.items = L;xs += L[:2]
    T.items.append(N);xs[:] = L[:3]
"""
LOOPS = """
    for a in range(N % 4):;for b in L[:4]:;for a, b in enumerate(L[:3]):
    for a in range(len(xs[:4])):;for b in range(N % 5, -1, -2):;for t in S[:3]:
    for a, b in list(d.items())[:3]:;for b in (v for v in L[:3] if B):
    while (fuel := fuel - 1) > 0 and B:
"""
CLASSES = """
from dataclasses import dataclass
from typing import NamedTuple
TABLE = (4, 2)
class Point(NamedTuple):
    x: int
    y: int
@dataclass
class Thing:
    count: int
    items: list[int]
    mark: int | None = None
    def __post_init__(self) -> None:
        self._state = 88172645463325252
    def __len__(self) -> int:
        return len(self.items)
    def __lt__(self, other: "Thing") -> bool:
        return self.count < other.count
    def __add__(self, n: int) -> "Thing":
        return Thing(self.count + n, self.items)
    def __rmul__(self, n: int) -> "Thing":
        return Thing(self.count * (n % 3), self.items[:])
    def itself(self) -> "Thing":
        return self
    def take(self, n: int) -> int:
        self.count -= n
        return self.count
"""
FUNCTIONS = [
    # The heading, the names that it leaves to be set, and how a later function calls it.
    (
        "def step(self, a: int, q: 'Thing'):",
        "b, xs, s, p, u = 2, self.items, 'x', self, Point(a, 1)",
        "log.append(T.step(N, T)[0])",
    ),
    (
        "def g(a: int, p: Thing, q: Thing, u: Point):",
        "b, xs, s = -1, q.items, 'ab'",
        "xs = g(N, T, T, P)[3]",
    ),
    (
        "def f(a: int, b: int, xs: list[int], s: str):",
        "p, q, u = Thing(a, xs), Thing(1, [b]), Point(0, b)",
        "",
    ),
]
OPENING = """
    c, fuel, ys, t, d, o, log = 1, 12, [3, 1], "ab", {1: 2}, None, [0]
    w, masks, seen = a * 6364136223846793005, {2**53}, {u}
    def bump(n: int):
        nonlocal c
        c = (c + n) % 11
        return c
    def steps(n: int):
        for i in range(n):
            if i != 1:
                yield i
"""
RESULT = "return a, b, c, xs, ys, s, t, list(d.items()), o, log, str(w), p, q, u, len(masks)"


def options(text):
    return [form.strip() for line in text.strip().splitlines() for form in line.split(";")]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.calls = []
        # Each program has only some forms. If all changed their lists, no index would be proved.
        share = self.random.choice([0.1, 0.2, 0.4, 1])
        self.forms = {kind: self.some(text, share) for kind, text in FORMS.items()}
        self.simple, self.loops = self.some(SIMPLE, share), self.some(LOOPS, share)

    def some(self, text, share):
        every = options(text)
        return self.random.sample(every, max(2, round(len(every) * share)))

    def filled(self, form, depth):
        def expression(kind):
            if kind == "B" and depth < -3:
                return "(a < b)"
            if kind != "B" and (depth <= 0 or self.random.random() < 0.45):
                return self.random.choice([*NAMES[kind], *NAMES[kind], *LEAVES.get(kind, [])])
            return f"({self.filled(self.random.choice(self.forms[kind]), depth - 1)})"

        return re.sub(r"\b[NBLSOWTP]\b", lambda found: expression(found[0]), form)

    def block(self, depth, in_loop=False):
        count = self.random.randint(1, 3)
        return ["    " + line for _ in range(count) for line in self.statement(depth, in_loop)]

    def statement(self, depth, in_loop):
        pick, roll = self.random.choice, self.random.random()
        if depth and roll < 0.2:
            otherwise = ["else:", *self.block(depth - 1, in_loop)] * pick([0, 1])
            return [self.filled("if B:", 2), *self.block(depth - 1, in_loop), *otherwise]
        if depth and roll < 0.4:
            otherwise = ["else:", *self.block(0, in_loop)] * pick([0, 0, 1])
            return [self.filled(pick(self.loops), 1), *self.block(depth - 1, True), *otherwise]
        if depth and roll < 0.6:
            caught = pick(
                ["Exception", "Exception", "LookupError", "(ValueError, ArithmeticError)"]
            )
            lines = ["try:", *self.block(depth - 1, in_loop), f"except {caught}:"]
            last = [pick(["else:", "finally:"]), *self.block(0)] * pick([0, 0, 1])
            return [*lines, *self.block(0, in_loop), *last]
        if roll > 0.88:
            jump = pick(["break", "continue"] * 2 * in_loop + [RESULT])
            return [self.filled("if B:", 1), f"    {jump}"]
        return [self.filled(pick(self.simple + self.calls * 3), 2)]

    def function(self, heading, start):
        """One that compiles: a walrus may not stand everywhere."""
        while True:
            body = [*self.block(self.random.choice([1, 2, 3])), *self.block(1), f"    {RESULT}\n"]
            text = f"{heading}\n    {start}{OPENING}" + "\n".join(body)
            with contextlib.suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                compile(text, "program", "exec")
                return text

    def program(self):
        text = CLASSES
        for heading, start, call in FUNCTIONS:
            margin = "    " if "self" in heading else ""
            text += textwrap.indent(self.function(heading, start), margin)
            self.calls.append(call)
        return text


def trial(pool, folder, seed):
    """`agrees`, or what went wrong."""
    path, is_ascii = Path(folder, f"program_{seed}.py"), seed % 2 == 0
    path.write_text(Writer(seed).program(), "utf-8")
    try:
        module, made = translated(path, None, is_ascii)
    except InternalError as fault:
        return f"seed {seed}: {fault}"
    if made.refusals:
        return f"refused seed {seed}: {made.refusals[0]}"
    found = differences(pool, module, made, None, is_ascii, cases=24)
    return f"seed {seed}: {found}" if found else "agrees"


if __name__ == "__main__":
    end, first = time.monotonic() + float(sys.argv[1]), int([*sys.argv, 0][2])
    with tempfile.TemporaryDirectory() as scratch, Pool() as shared:
        seeds = itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first))
        results = [trial(shared, scratch, seed) for seed in seeds]
    print(*(each for each in results if each != "agrees"), sep="\n")
    agreed, refused = results.count("agrees"), sum(each.startswith("refused") for each in results)
    print(f"{agreed} of {len(results)} programs agree, and {refused} were refused.")
    sys.exit(agreed + refused < len(results))

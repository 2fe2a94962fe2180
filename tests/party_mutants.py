"""How many of party_bugs.py's bugs of sharing and order a default `twinpath diff` catches."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from party_bugs import BUGS
from port_mutants import HERE, is_caught

PARTY = HERE.parent / "examples" / "systems" / "party"


def with_bug(bug):
    return PARTY.with_suffix(".lua").read_text().replace(bug.old, bug.new)


def likely_pair(bug):
    """The class whose Lua has the bug goes first, only to save time."""
    before = PARTY.with_suffix(".lua").read_text().partition(bug.old)[0] + bug.old.split("\n")[0]
    header = before.rpartition("function ")[2]
    return header.replace(":", ".").replace("(", ".").partition(".")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    jobs = [(PARTY, with_bug(bug), likely_pair(bug), seed + n) for n, bug in enumerate(BUGS)]
    caught = 0
    with ProcessPoolExecutor() as processes:
        for bug, is_found in zip(BUGS, processes.map(is_caught, jobs), strict=True):
            caught += is_found
            print("caught" if is_found else "MISSED", bug.name, flush=True)
    print(f"{caught} of {len(BUGS)} caught")


if __name__ == "__main__":
    main()

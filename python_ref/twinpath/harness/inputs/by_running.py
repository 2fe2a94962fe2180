"""Samples for a function with no hints, from the calls that the file's hinted ones make to it."""

import contextlib
from collections.abc import Mapping, Sequence, Set

from twinpath.harness.inputs.draw import SMALL, Drawer
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.recorded import record
from twinpath.harness.script.lines import Line, stand_ins
from twinpath.harness.script.seeding import seeded
from twinpath.harness.subject.accepted import arguments_shape
from twinpath.harness.subject.records import fresh
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.watchdog import guarded
from twinpath.types.shapes import Record, has_vague_array

DRAWS, CALL_SECONDS, SECONDS = 12, 0.5, 20


def lines_from(
    signatures: Sequence[Signature], callers: Mapping[str, Record], wanted: Set[str]
) -> list[Line]:
    functions = [each for each in signatures if each.role is Role.FUNCTION and each.name in callers]

    def run() -> str:
        drawer = Drawer(0, DRAWS, is_ascii=True)
        for signature in functions * DRAWS:
            with contextlib.suppress(Rejected):
                drawn = drawer.value(callers[signature.name], SMALL)
                if not any(stand_ins(drawn)):
                    with contextlib.suppress(BaseException), guarded(CALL_SECONDS), seeded(0):
                        signature.call({name: fresh(value) for name, value in drawn.items()})
        return ""

    if not (wanted and functions):
        return []
    recording, _ = record(signatures, run, SECONDS, of_library=False)
    return [line for line in recording.samples if line.name in wanted]


def known_shapes(signatures: Sequence[Signature], samples: Sequence[Line]) -> dict[str, Record]:
    shapes = {
        each.name: arguments_shape(each, {}, [s.arguments for s in samples if s.name == each.name])
        for each in signatures
    }
    return {name: shape for name, shape in shapes.items() if isinstance(shape, Record)}


def by_running(signatures: Sequence[Signature], samples: Sequence[Line]) -> list[Line]:
    """A function whose arrays are only guessed at is run last, for what nothing else has shown."""
    names, known = {each.name for each in signatures}, known_shapes(signatures, samples)
    sure = {name: shape for name, shape in known.items() if not has_vague_array(shape)}
    found = lines_from(signatures, sure, names - sure.keys())
    if len(sure) == len(known):
        return found
    known = known_shapes(signatures, [*samples, *found])
    others = {name: shape for name, shape in known.items() if name not in sure}
    return found + lines_from(signatures, others, names - known.keys())

"""Samples for a function with no hints, from the calls that the file's hinted ones make to it."""

import contextlib
from collections.abc import Sequence

from twinpath.harness.inputs.draw import SMALL, Drawer
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.recorded import record
from twinpath.harness.script.lines import Line, stand_ins
from twinpath.harness.script.seeding import seeded
from twinpath.harness.subject.accepted import arguments_shape
from twinpath.harness.subject.records import fresh
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.watchdog import guarded
from twinpath.types.shapes import Record

DRAWS, CALL_SECONDS, SECONDS = 12, 0.5, 20


def by_running(signatures: Sequence[Signature], samples: Sequence[Line]) -> list[Line]:
    shapes = {
        each.name: arguments_shape(each, {}, [s.arguments for s in samples if s.name == each.name])
        for each in signatures
    }
    known = {name: shape for name, shape in shapes.items() if isinstance(shape, Record)}
    lacking = shapes.keys() - known.keys()
    callers = [each for each in signatures if each.role is Role.FUNCTION and each.name in known]

    def run() -> str:
        drawer = Drawer(0, DRAWS, is_ascii=True)
        for signature in callers * DRAWS:
            with contextlib.suppress(Rejected):
                drawn = drawer.value(known[signature.name], SMALL)
                if not any(stand_ins(drawn)):
                    with contextlib.suppress(BaseException), guarded(CALL_SECONDS), seeded(0):
                        signature.call({name: fresh(value) for name, value in drawn.items()})
        return ""

    if not (lacking and callers):
        return []
    recording, _ = record(signatures, run, SECONDS, of_library=False)
    return [line for line in recording.samples if line.name in lacking]

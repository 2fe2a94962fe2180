"""Both sides of a pair, ready to be given inputs."""

from collections.abc import Iterable, Sequence

from twinpath.bridge.messages import Call
from twinpath.bridge.pool import Pool
from twinpath.bridge.values import Unconvertible
from twinpath.errors import InputError
from twinpath.harness.check.judge import Judge
from twinpath.harness.check.python_side import run_python
from twinpath.harness.observation import Observation
from twinpath.harness.pair import Pair
from twinpath.harness.subject.signature import location
from twinpath.harness.subject.subjects import Input


class Bench:
    def __init__(self, pair: Pair, twin: str, pool: Pool) -> None:
        self.pair, self.twin, self.pool, self.judge = pair, twin, pool, Judge(pair)

    def lua_call(self, given: Input) -> Call:
        try:
            return self.pair.subject.lua_call(self.twin, given)
        except Unconvertible as error:
            where = f"{location(self.pair.subject.python)}: an argument of {self.pair.name}"
            raise InputError(f"{where} {error}; pair(adapter=...) can give it one") from error

    def observe(self, given: Input, engines: Sequence[str]) -> Observation:
        call = self.lua_call(given)
        self.pool.send(engines, call, self.pair.settings.seconds)
        run = run_python(self.pair, given)
        outcomes = self.pool.receive()
        return Observation(given, call, run, outcomes, self.judge.engines(given, run, outcomes))

    def afresh(
        self, given: Input, engines: Sequence[str], earlier: Iterable[Input] = ()
    ) -> Observation:
        """In a Lua that is newly loaded, and has had only the `earlier` inputs."""
        self.pool.load(engines, self.pair.port, self.pair.settings.seconds)
        for before in earlier:
            self.pool.send(engines, self.lua_call(before), self.pair.settings.seconds)
            self.pool.receive()
        return self.observe(given, engines)

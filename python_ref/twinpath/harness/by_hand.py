"""A Lua module as a Python object, for calling by hand."""

import os
import weakref
from dataclasses import replace
from pathlib import Path
from typing import Any

from twinpath.bridge import engines
from twinpath.bridge.messages import Call, Calls, Form, Handle, Member, Outcome, Port
from twinpath.bridge.pool import SECONDS, Pool
from twinpath.bridge.values import Unconvertible, Value, entries, spellings, table
from twinpath.harness.declare import beside_caller, read_port
from twinpath.harness.subject.convert import to_lua


class LuaError(Exception):
    """The Lua raised an error, did not finish, or gave something that is not plain data."""


def raise_any_error(outcome: Outcome) -> None:
    reply = outcome.replies[0] if outcome.replies else None
    message = outcome.fault.message if outcome.fault else reply and reply.error
    if message is not None:
        raise LuaError("\n  ".join([str(message), *(reply.traceback if reply else [])]))


def write_back(argument: object, left: Value) -> None:
    if isinstance(argument, list) and isinstance(left, list):
        argument[:] = left
    elif isinstance(argument, dict) and isinstance(left, list | dict):
        argument.clear()
        argument.update(entries(left))


class Session:
    def __init__(self, port: Port, engine: str, seconds: float) -> None:
        self.port, self.engine, self.seconds, self.pool = port, engine, seconds, Pool()
        weakref.finalize(self, self.pool.close)
        self.names = self.load()

    def load(self) -> list[str]:
        outcome = self.pool.load([self.engine], self.port, self.seconds)[self.engine]
        raise_any_error(outcome)
        return list(outcome.functions)

    def script(self, name: str, sent: list[Any], subject: Handle | None) -> Calls:
        if subject:
            method = Member(Form.METHOD, spellings(name), beside="")
            return Calls([Call(name, [subject, *sent])], {name: method})
        is_given_object = bool(sent) and isinstance(sent[0], Handle)  # as in Class.method(object)
        return Calls([Call(name, sent)], {name: Member(Form.UNBOUND)} if is_given_object else {})

    def call(
        self,
        name: str,
        arguments: tuple[Any, ...],
        options: dict[str, Any],
        subject: Handle | None = None,
    ) -> Any:
        try:
            sent: list[Any] = [
                a._handle if isinstance(a, LuaObject) else to_lua(a) for a in arguments
            ]
            sent += [table((key, to_lua(value)) for key, value in options.items())] * bool(options)
        except Unconvertible as error:
            raise TypeError(f"an argument of {name} {error}") from error
        if self.engine not in self.pool.processes:  # it died in the last call
            if any(isinstance(value, Handle) for value in (subject, *sent)):
                raise LuaError("this object was lost when its Lua was stopped")
            self.load()
        self.pool.send([self.engine], self.script(name, sent, subject), self.seconds)
        outcome = self.pool.receive()[self.engine]
        raise_any_error(outcome)
        (reply,) = outcome.replies
        if reply.lacks:
            raise LuaError(f"{self.port.chunk.name}: the object has no method {name}")
        values, left = self.with_objects(list(reply.values)), reply.arguments[bool(subject) :]
        for argument, before, after in zip(arguments, sent, left, strict=False):
            if before != after:
                write_back(argument, after)
        return tuple(values) if len(values) > 1 else next(iter(values), None)

    def with_objects(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.with_objects(item) for item in value]
        if isinstance(value, dict):
            return {key: self.with_objects(item) for key, item in value.items()}
        return LuaObject(self, value) if isinstance(value, Handle) else value


class LuaObject:
    """A table with a metatable or functions. It stays in Lua; its attributes are its methods."""

    def __init__(self, session: Session, handle: Handle) -> None:
        self._session, self._handle = session, handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "tolist":
            raise AttributeError(name)
        return lambda *given, **options: self._session.call(name, given, options, self._handle)


class LuaModule:
    """Its attributes are the module's functions, and its tables of functions."""

    def __init__(self, session: Session, prefix: str = "") -> None:
        self._session, self._prefix = session, prefix

    def __dir__(self) -> list[str]:
        inside = (name for name in self._session.names if name.startswith(self._prefix))
        return sorted({name.removeprefix(self._prefix).partition(".")[0] for name in inside})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in dir(self):
            raise AttributeError(f"the Lua has no function {self._prefix}{name}")
        full = self._prefix + name
        if full not in self._session.names:
            return LuaModule(self._session, full + ".")
        return lambda *arguments, **options: self._session.call(full, arguments, options)


def load_lua(
    path: str | os.PathLike[str],
    *,
    engine: str | None = None,
    platform: str | None = None,
    prelude: str | os.PathLike[str] | None = None,
    seconds: float = SECONDS,
) -> LuaModule:
    """Load a Lua file in the sandbox, on `engine` or the platform's first.

    Values cross as plain data, and no number is shifted. Keyword arguments make a last table.
    """
    stand_ins: Path | None = beside_caller(prelude) if prelude else None
    port = read_port(beside_caller(path), platform, stand_ins, shadowed=False)
    chosen, _ = engines.choose([engine] if engine else [], port.platform.engines)
    return LuaModule(Session(replace(port, keeps_objects=True), chosen[0], seconds))

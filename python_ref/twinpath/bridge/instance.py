"""One copy of a port, loaded in a sandbox in this process."""

import contextlib
import importlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from twinpath.bridge import syntax
from twinpath.bridge.engines import MODULES, WITH_INTEGERS
from twinpath.bridge.messages import (
    ITSELF,
    WHOLE_MODULE,
    Call,
    Chunk,
    Fault,
    FaultKind,
    Function,
    Handle,
    Port,
    Reply,
)
from twinpath.bridge.tracer import Tracer
from twinpath.bridge.transfer import Transfer
from twinpath.bridge.values import Unconvertible, Value, decode, encode, spellings, table
from twinpath.errors import InputError


class Stopped(Exception):
    def __init__(self, kind: FaultKind, message: str, traceback: list[str] | None = None) -> None:
        self.fault = Fault(kind, message)
        self.reply = Reply(error=message, traceback=traceback or [])


@cache
def support(name: str) -> bytes:
    return Path(__file__).with_name(f"{name}.lua").read_bytes()


@cache
def keys_for(name: str) -> tuple[bytes, ...]:
    return tuple(map(encode, spellings(name)))


def no_attributes(*_: object) -> None:
    raise AttributeError("Python objects are closed to Lua")


class Instance:
    def __init__(self, engine: str, port: Port, is_shadow: bool) -> None:
        lupa = importlib.import_module(MODULES[engine])
        runtime = lupa.LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=no_attributes,
            # LuaJIT refuses this setting; the worker limits its whole process instead.
            max_memory=None if engine == "luajit" else port.megabytes * 2**20,
        )
        self.port, self.lua_type = port, lupa.lua_type
        self.transfer = Transfer(lupa, runtime, engine in WITH_INTEGERS, port.keeps_objects)
        self.sources: dict[str, bytes] = {}
        self.modules: dict[str, Chunk] = {}
        self.closures: dict[str, str] = {}
        self.classes: dict[str, str] = {}
        self.methods: dict[str, str] = {}
        self.functions: dict[str, Function] = {}
        self.callees: dict[str, tuple[Any, ...]] = {}
        if port.probed or not port.jit:
            runtime.execute("if jit then jit.off() end")
        self.order: Any = runtime.execute(support("order"), is_shadow) if port.shadowed else None
        self.protect = runtime.execute(support("protect"))
        self.objects = runtime.execute(support("objects"))
        self.member = self.objects[b"member"]
        self.getinfo, self.rawget = runtime.eval("debug.getinfo, rawget")
        names = self.transfer.give(list(port.platform.names))
        overrides = self.order[b"overrides"] if self.order else runtime.table()
        self.sandbox = runtime.execute(support("sandbox"), names, overrides, self.read_module)
        self.tracer = None
        if port.probed:
            probe, control = runtime.execute(support("probe"))
            self.tracer = Tracer(probe, control, self.sandbox, self.transfer)

    def source(self, chunk: Chunk) -> bytes:
        self.sources[chunk.name] = chunk.source
        is_probed = chunk is not self.port.prelude
        source = self.tracer.source(chunk) if self.tracer and is_probed else chunk.source
        return syntax.revealing(source, self.port.classes) if chunk is self.port.chunk else source

    def read_module(self, name: bytes, is_path: bool) -> tuple[bytes | None, bytes]:
        """A file in the port's folder or below it: its source and name, or None and why not."""
        folder, asked = Path(self.port.chunk.name).parent, decode(name)
        stem = asked.removeprefix("./").replace(".", "/")
        paths = [folder / p for p in ([asked] if is_path else [f"{stem}.lua", f"{stem}/init.lua"])]
        for path in paths:
            if path.is_file() and path.suffix == ".lua" and ".." not in Path(asked).parts:
                if not path.absolute().is_relative_to(folder.absolute()):
                    break
                try:
                    chunk = self.modules[asked] = Chunk.read(path)
                except InputError as error:
                    return None, encode(str(error))
                return self.source(chunk), encode(chunk.name)
        return None, encode(f"no file {paths[0]} in the port's folder")

    def protected(self, *call: Any) -> tuple[list[Any], Reply | None]:
        """A call's results, still in Lua, or the reply that holds its error."""
        results, message, frames = self.protect(*call)
        if results is not None:
            return [results[i + 1] for i in range(results[b"n"])], None
        if message.endswith(b"not enough memory"):
            raise MemoryError
        return [], Reply(error=decode(message), traceback=list(map(decode, frames.values())))

    def run_chunk(self, chunk: Chunk, *arguments: Any) -> Any:
        function, message = self.sandbox[b"compile"](self.source(chunk), encode("@" + chunk.name))
        if function is None:
            raise Stopped(FaultKind.SYNTAX, decode(message))
        results, failed = self.protected(function, *arguments)
        if failed:
            raise Stopped(FaultKind.LOAD, str(failed.error), failed.traceback)
        return results[0] if results else None

    def load(self) -> None:
        if self.port.prelude:
            self.run_chunk(self.port.prelude)
        revealed = self.transfer.give([])
        module = self.run_chunk(self.port.chunk, None, revealed)
        for name in self.port.classes:
            self.find_class(name, module, revealed)
        if self.tracer:
            self.tracer.loaded(module)
        if self.port.driver:
            module = self.run_chunk(self.port.driver, module)
        self.check_seal()
        env, given = self.sandbox[b"env"], self.sandbox[b"given"]
        for name, value in env.items():
            if isinstance(name, bytes) and not self.transfer.same(value, given[name]):
                self.register(decode(name), value, env, is_global=True)
        if self.lua_type(module) == "function":
            self.register(WHOLE_MODULE, module, None, is_global=False)
        elif self.lua_type(module) == "table":
            self.register("", module, None, is_global=False)
        # A global made while loading is a definition. One made by a call is evidence of a leak.
        self.sandbox[b"notes"][b"written"] = self.transfer.give([])

    def find_class(self, name: str, module: Any, revealed: Any) -> None:
        key = encode(name)
        holders = {f"port.{name}": module, name: self.sandbox[b"env"], "": revealed}
        for spelled, holder in holders.items():
            found = self.rawget(holder, key) if self.lua_type(holder) == "table" else None
            if self.lua_type(found) == "table":
                self.transfer.dress[name] = self.objects[b"dresser"](found)
                self.classes[name] = (
                    "port" if self.transfer.same(found, module) else spelled or name
                )
                return

    def header(self, function: Any, name: str) -> tuple[str, tuple[str, ...]]:
        """A function's file and line, and its parameters."""
        info = self.getinfo(function, b"S")
        file, line = decode(info[b"source"])[1:], info[b"linedefined"]
        found = [h for h in syntax.headers(self.sources.get(file, b"")) if line in h.lines]
        last_line, name = info[b"lastlinedefined"], name.rpartition(".")[2]
        found.sort(key=lambda header: (header.last_line != last_line, header.name != name))
        return f"{file}:{line}", found[0].parameters if found else ()

    def register(self, name: str, value: Any, owner: Any, is_global: bool) -> None:
        if self.lua_type(value) == "table" and "." not in name:
            for key, item in value.items():
                if isinstance(key, bytes):
                    self.register(f"{name}.{decode(key)}".lstrip("."), item, value, is_global)
        elif self.lua_type(value) == "function":
            where, parameters = self.header(value, name)
            takes_self = parameters[:1] == ("self",)
            self.functions[name] = Function(where, is_global, takes_self)
            self.callees[name] = (value, owner) if takes_self else (value,)

    def check_seal(self) -> None:
        if self.port.sealed and (name := self.sandbox[b"changed_global"]()):
            where = decode(self.sandbox[b"notes"][b"written"][name] or encode(self.port.chunk.name))
            raise Stopped(FaultKind.GLOBAL, f"{where}: sets the global {decode(name)}")

    def drained(self, results: list[Any], most: int) -> list[Value] | Reply:
        """An iterator's first items, or the error that it raised."""
        advance, items = self.objects[b"stepper"](*results[:3]), list[Value]()
        while len(items) < most:
            values, failed = self.protected(advance)
            if failed:
                return failed
            if not values or values[0] is None:
                break
            taken = list(map(self.transfer.take, values))
            has_holes = None in taken
            several = table([*enumerate(taken, 1), ("n", len(taken) if has_holes else None)])
            items.append(several if len(taken) > 1 else taken[0])
        return items

    def values(self, results: list[Any], call: Call, subject: Any) -> list[Value] | Reply:
        if call.constructs:
            return []
        if results and subject is not None and self.transfer.same(results[0], subject):
            return [ITSELF]
        if call.drain is None:
            return [self.transfer.take(value) for value in results]
        if results and self.lua_type(results[0]) in ("function", "thread"):
            items = self.drained(results, call.drain)
            return items if isinstance(items, Reply) else [items]
        taken = map(self.transfer.take, results)
        return [value[: call.drain] if isinstance(value, list) else value for value in taken]

    def fields(self, subject: Any, names: tuple[str, ...]) -> dict[str, Value]:
        found = {}
        for name in names:
            with contextlib.suppress(Unconvertible):
                found[name] = self.transfer.take(self.member(subject, *keys_for(name))[0])
        return found

    def step(
        self, callee: tuple[Any, ...], call: Call, where: str, subject: Any = None
    ) -> tuple[Reply, Any]:
        """One call's reply, and its first result as it stands in Lua."""
        part = "an argument"
        try:
            arguments = [self.transfer.give(argument) for argument in call.arguments]
            results, failed = self.protected(*callee, *arguments)
            self.check_seal()
            part = "the result"
            values = failed or self.values(results, call, subject)
            if isinstance(values, Reply):
                return replace(values, fields=self.fields(subject, call.fields)), None
            part = "an argument"
            left = [self.transfer.take(argument) for argument in arguments]
        except Unconvertible as error:
            raise Stopped(FaultKind.VALUE, f"{where}: {part} of {call.name} {error}") from error
        first = results[0] if results else None
        fields = self.fields(first if call.constructs else subject, call.fields)
        return Reply(values, left, fields=fields), first

    def method(self, subject: Any, constructor: str, call: Call) -> tuple[Any, ...]:
        """The object's own method or, for plain data, the function beside its constructor."""
        own, key = self.member(subject, *keys_for(call.name))
        if self.lua_type(own) == "function":
            if key != keys_for(call.name)[0]:
                self.methods[call.name] = decode(key)
            if self.rawget(subject, key) is not None:
                where, parameters = self.header(own, decode(key))
                if "self" not in parameters and len(parameters) == len(call.arguments):
                    self.closures[call.name] = where
                    return (own,)
            return own, subject
        if own is None or not call.is_property:
            for spelling in spellings(call.name):
                if (beside := constructor[: -len("new")] + spelling) in self.callees:
                    return self.callees[beside][0], subject
        if call.is_property:
            return self.objects[b"field"], own
        message = f"{self.port.chunk.name}: the object has no method {call.name}"
        raise Stopped(FaultKind.VALUE, message)

    def call(self, call: Call) -> list[Reply]:
        if call.subject:
            callee = self.method(self.transfer.give(call.subject), "", call)
            return [self.step(callee, call, self.port.chunk.name)[0]]
        if call.name not in self.callees:
            raise Stopped(FaultKind.LOAD, f"{self.port.chunk.name} has no function {call.name}")
        callee, where = self.callees[call.name], self.functions[call.name].where
        if call.arguments and isinstance(call.arguments[0], Handle):  # Class.method(object)
            callee = callee[:1]
        reply, subject = self.step(callee, call, where)
        replies = [reply]
        for method in () if reply.error is not None else call.methods:
            if self.tracer:
                self.tracer.next_call()
            callee = self.method(subject, call.name, method)
            replies.append(self.step(callee, method, where, subject)[0])
        return replies

    def notes(self) -> dict[str, dict[str, str]]:
        return {"closure": self.closures, "class": self.classes, "method": self.methods} | {
            decode(kind): {decode(name): decode(where) for name, where in found.items()}
            for kind, found in self.sandbox[b"notes"].items()
        }

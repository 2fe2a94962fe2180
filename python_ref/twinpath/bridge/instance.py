"""One copy of a port, loaded in a sandbox in this process."""

import importlib
import re
from functools import cache
from pathlib import Path
from typing import Any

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
from twinpath.bridge.transfer import Transfer
from twinpath.bridge.values import Unconvertible, Value, decode, encode, spellings
from twinpath.errors import InputError


class Stopped(Exception):
    def __init__(self, kind: FaultKind, message: str, traceback: list[str] | None = None) -> None:
        self.fault = Fault(kind, message)
        self.reply = Reply(error=message, traceback=traceback or [])


@cache
def support(name: str) -> bytes:
    return Path(__file__).with_name(f"{name}.lua").read_bytes()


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
        self.lines: dict[str, list[bytes]] = {}
        self.modules: dict[str, Chunk] = {}
        self.closures: dict[str, str] = {}
        self.functions: dict[str, Function] = {}
        self.callees: dict[str, tuple[Any, ...]] = {}
        is_traced = is_shadow and engine in port.traced
        self.trace: Any = runtime.execute(support("trace")) if is_traced else None
        self.order: Any = runtime.execute(support("order"), is_shadow) if port.shadowed else None
        self.protect = runtime.execute(support("protect"), self.trace)
        self.getinfo, self.rawget = runtime.eval("debug.getinfo, rawget")
        names = self.transfer.give(list(port.platform.names))
        overrides = self.order[b"overrides"] if self.order else runtime.table()
        self.sandbox = runtime.execute(support("sandbox"), names, overrides, self.read_module)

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
                self.lines[chunk.name] = chunk.source.splitlines()
                return chunk.source, encode(chunk.name)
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
        self.lines[chunk.name] = chunk.source.splitlines()
        compiled = self.sandbox[b"compile"](chunk.source, encode("@" + chunk.name))
        function, message = compiled if isinstance(compiled, tuple) else (compiled, None)
        if function is None:
            raise Stopped(FaultKind.SYNTAX, decode(message))
        results, failed = self.protected(function, *arguments)
        if failed:
            raise Stopped(FaultKind.LOAD, str(failed.error), failed.traceback)
        return results[0] if results else None

    def load(self) -> None:
        if self.port.prelude:
            self.run_chunk(self.port.prelude)
        module = self.run_chunk(self.port.chunk)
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

    def header(self, function: Any) -> tuple[str, list[bytes]]:
        """A function's file and line, and its parameters as far as that line shows them."""
        info = self.getinfo(function, b"S")
        file, line = decode(info[b"source"])[1:], info[b"linedefined"]
        text = b"".join(self.lines.get(file, [])[line - 1 : line])
        found = re.search(rb"function[\s\w.]*(:?)\w*\s*\(([^)]*)", text)
        named = [b"self"] * bool(found[1]) + re.findall(rb"\w+", found[2]) if found else []
        return f"{file}:{line}", named

    def register(self, name: str, value: Any, owner: Any, is_global: bool) -> None:
        if self.lua_type(value) == "table" and "." not in name:
            for key, item in value.items():
                if isinstance(key, bytes):
                    self.register(f"{name}.{decode(key)}".lstrip("."), item, value, is_global)
        elif self.lua_type(value) == "function":
            where, parameters = self.header(value)
            takes_self = parameters[:1] == [b"self"]
            self.functions[name] = Function(where, is_global, takes_self)
            self.callees[name] = (value, owner) if takes_self else (value,)
            if self.trace:
                self.trace[b"discover"](value)

    def check_seal(self) -> None:
        if self.port.sealed and (name := self.sandbox[b"changed_global"]()):
            where = decode(self.sandbox[b"notes"][b"written"][name] or encode(self.port.chunk.name))
            raise Stopped(FaultKind.GLOBAL, f"{where}: sets the global {decode(name)}")

    def step(
        self, callee: tuple[Any, ...], call: Call, where: str, subject: Any = None
    ) -> tuple[Reply, Any]:
        """One call's reply, and its first result as it stands in Lua."""
        part = "an argument"
        try:
            arguments = [self.transfer.give(argument) for argument in call.arguments]
            results, failed = self.protected(*callee, *arguments)
            self.check_seal()
            if failed:
                return failed, None
            left = [self.transfer.take(argument) for argument in arguments]
            part = "the result"
            is_itself = results and subject is not None and self.transfer.same(results[0], subject)
            values: list[Value] = [ITSELF] if is_itself else []
            if not (is_itself or call.constructs):
                values = [self.transfer.take(value) for value in results]
        except Unconvertible as error:
            raise Stopped(FaultKind.VALUE, f"{where}: {part} of {call.name} {error}") from error
        return Reply(values, left), results[0] if results else None

    def method(self, subject: Any, constructor: str, call: Call) -> tuple[Any, ...]:
        """The object's own method or, for plain data, the function beside its constructor."""
        for spelling in spellings(call.name):
            own = subject[encode(spelling)] if self.lua_type(subject) == "table" else None
            if self.lua_type(own) == "function":
                where, parameters = self.header(own)
                is_field = self.rawget(subject, encode(spelling)) is not None
                if (
                    is_field
                    and b"self" not in parameters
                    and len(parameters) == len(call.arguments)
                ):
                    self.closures[call.name] = where
                    return (own,)
                return own, subject
            if (beside := constructor.removesuffix("new") + spelling) in self.callees:
                return self.callees[beside][0], subject
        raise Stopped(
            FaultKind.VALUE, f"{self.port.chunk.name}: the object has no method {call.name}"
        )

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
            callee = self.method(subject, call.name, method)
            replies.append(self.step(callee, method, where, subject)[0])
        return replies

    def notes(self) -> dict[str, dict[str, str]]:
        return {"closure": self.closures} | {
            decode(kind): {decode(name): decode(where) for name, where in found.items()}
            for kind, found in self.sandbox[b"notes"].items()
        }

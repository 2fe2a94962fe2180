"""Classes and functions that are written in the less usual ways that libraries use."""

import pytest

from support import mostly_slow
from twinpath.harness.subject.members import constructor_of
from twinpath.harness.subject.support import subject_of

pytestmark = pytest.mark.usefixtures("drawn_only")
ENGINE = ["lua51"]
CLASS = "local C = {}\nC.__index = C\n%s\nreturn { C = C }"


def summaries(result):
    return [failure.summary for failure in result.failures]


def test_a_method_called_new_has_another_twin(diff):
    python = "class C:\n    def new(self, n: int):\n        return n + 1"
    lua = "function C.new() return setmetatable({}, C) end function C:new_(n) return n + 1 end"
    assert not diff(python, CLASS % lua, ENGINE, cases=5).failures


@pytest.mark.slow
def test_a_static_method_called_new_has_another_twin(diff):
    python = "class C:\n    @staticmethod\n    def new(n: int):\n        return n + 1"
    lua = "function C.new() return {} end function C.new_(n) return n + 1 end"
    assert not diff(python, CLASS % lua, ENGINE, cases=5).failures


@pytest.mark.parametrize("hint", mostly_slow([": int", ""], quick=[1]))
def test_a_named_tuple_is_made_as_its_new_asks(diff, hint):
    python = f"""
        from collections import namedtuple
        class C(namedtuple("C", "x y")):
            def __new__(cls, size{hint}):
                return super().__new__(cls, size, -size)
            def plus(self, other{hint and ': "C"'}):
                return C(self.x + other.x)
    """
    lua = """
        function C.new(size) return setmetatable({ x = size, y = -size }, C) end
        function C:plus(other) return C.new(self.x + other.x) end
    """
    calls = None if hint else "from reference import C\nC(1).plus(C(2))"
    result = diff(python, CLASS % lua, ENGINE, calls=calls, cases=5)
    assert not result.failures
    assert result.findings.compared["C.plus"]


CONTAINERS = {
    "list": ("self.append(n)", "table.insert(self._items, %s)"),
    "deque": ("self.appendleft(n)", "table.insert(self._items, 1, %s)"),
    "dict": ("self['last'] = n", "self._items.last = %s"),
    "set": ("self.add(n)", "self._items[%s] = true"),
}


@pytest.mark.parametrize("base", mostly_slow(CONTAINERS, quick=[2]))
def test_the_contents_of_a_container_are_compared(diff, base):
    ours, theirs = CONTAINERS[base]
    python = f"from collections import deque\nclass C({base}):\n    def put(self, n: int): {ours}"
    lua = "function C.new() return setmetatable({ _items = {} }, C) end\n"
    lua += f"function C:put(n) {theirs} end"
    stored = [{"new": {}, "calls": [("put", {"n": 1}), ("put", {"n": 2})]}]
    assert not diff(python, CLASS % lua % "n", ENGINE, stored=stored).failures
    assert "_items" in summaries(diff(python, CLASS % lua % "1", ENGINE, stored=stored))[0]


def test_a_twin_may_not_do_without_its_contents(diff):
    python = "class C(dict):\n    def one(self):\n        return 1"
    lua = "function C.new() return setmetatable({}, C) end function C:one() return 1 end"
    assert (
        "_items is {} in Python and nil" in summaries(diff(python, CLASS % lua, ENGINE, cases=5))[0]
    )


@pytest.mark.slow
def test_a_property_that_is_made_by_a_call_is_checked(diff):
    python = """
        from abc import ABC
        class C(ABC):
            def __init__(self): self._n = 0
            def _get(self): return self._n
            def _set(self, n: int): self._n = n * 2
            size = property(_get, _set)
    """
    lua = """
        function C.new() return setmetatable({ _n = 0 }, C) end
        function C:size() return self._n end
        function C:set_size(n) self._n = n * 2 end
    """
    result = diff(python, CLASS % lua, ENGINE, cases=5)
    assert not result.failures
    assert result.findings.compared["C.size="]


def test_a_bare_wrapper_has_the_parameters_of_what_it_wraps():
    def counted(function):
        def wrapper(*args: object, **kwargs: object):
            return function(*args, **kwargs)

        return wrapper

    class Pooled:
        def __new__(cls, *args, **kwargs):
            return super().__new__(cls)

        @counted
        def __init__(self, size: int):
            self.size = size

    wrapped = subject_of(counted(lambda gold, rate=2: gold * rate)).first
    assert [each.name for each in wrapped.parameters] == ["gold", "rate"]
    assert [each.name for each in constructor_of(Pooled).parameters] == ["size"]

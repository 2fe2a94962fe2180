"""The stages in their order: from a loaded Python file to the text of its Lua."""

from dataclasses import dataclass
from types import ModuleType

from twinpath.errors import InputError
from twinpath.translate.infer.kinds import Progress
from twinpath.translate.infer.knowledge import Knowledge, Target
from twinpath.translate.infer.program import Samples
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.files import lower_program, prepare, stands_on_stubs
from twinpath.translate.lua.finish import finish
from twinpath.translate.parse.names import bound_by
from twinpath.translate.parse.sources import Project, Source, read_project
from twinpath.translate.refusal import Refusal

MOST_PASSES = 300
Refused = dict[tuple[Source, str], list[Refusal]]


@dataclass(frozen=True)
class Translation:
    lua: str
    refusals: list[Refusal]
    incomplete: set[str]
    """The main file's functions and classes that are stubs, or may reach one."""
    cautions: list[str]
    """Where the Lua cannot be sure to agree."""
    files: list[Source]


def learn(known: Knowledge) -> Context:
    """The typing stage. Its last pass, which learns nothing, is the lowering stage."""
    for _ in range(MOST_PASSES):
        before, c = Progress.steps, lower_program(known)
        if Progress.steps == before:
            if c.refusals or known.is_settled:
                return c
            known.is_settled = True
    raise InputError(f"{known.project.main.name}: its types do not settle; add hints to it")


def exported_by(project: Project, name: str | None) -> tuple[list[str], list[str]]:
    """The names to translate, and those of them that are for use from outside."""
    own = list(dict.fromkeys(bound_by(*project.main.statements)))
    if name:
        return [name.partition(".")[0]], [name.partition(".")[0]]
    public = list(vars(project.main.module).get("__all__", (n for n in own if n[0] != "_")))
    return own + public, public


def translate(
    module: ModuleType, name: str | None, target: Target, samples: Samples
) -> Translation:
    try:
        return in_stages(module, name, target, samples)
    except RecursionError as error:
        raise InputError(
            f"{module.__file__}: its code is nested too deeply to translate"
        ) from error


def in_stages(
    module: ModuleType, name: str | None, target: Target, samples: Samples
) -> Translation:
    refused: Refused = {}
    project = read_project(module)
    roots, exported = exported_by(project, name)
    statements = project.needed(roots)
    while True:  # a stub has other types than the function that it stands for
        known = Knowledge(project, statements, exported, target, samples, refused)
        prepare(known)
        if not (c := learn(known)).refusals:
            break
        if c.refusals.keys() <= refused.keys():
            raise InputError(str(next(iter(c.refusals.values()))[0]))
        refused |= {
            unit: list({r.line: r for r in reversed(found)}.values())[::-1]
            for unit, found in c.refusals.items()
        }
    refusals = sorted(
        (r for found in refused.values() for r in found), key=lambda r: (r.file, r.line)
    )
    return Translation(
        finish(c.opening, c.chunk), refusals, stands_on_stubs(c), list(c.cautions), project.sources
    )

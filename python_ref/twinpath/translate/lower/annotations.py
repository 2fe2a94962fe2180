"""What stands above a Lua function: the docstring, and LuaCATS annotations."""

import ast
import inspect
from inspect import Parameter as Kind

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Type
from twinpath.translate.infer.program import Function, Parameter
from twinpath.translate.infer.spelling import in_lua
from twinpath.translate.lower.calls import result_of, spreads
from twinpath.translate.lower.positions import counts_from_one
from twinpath.translate.lua.tree import Block, Comment
from twinpath.types.shapes import Shape


def docstring_of(body: list[ast.stmt]) -> str | None:
    match body[:1]:
        case [ast.Expr(ast.Constant(str(text)))]:
            return text
    return None


def as_comments(text: str | None, dashes: str = "--- ") -> Block:
    return [Comment(line, dashes) for line in inspect.cleandoc(text or "").splitlines()]


def tag(text: str) -> Comment:
    return Comment(text, "---")


def described(of: Type, shape: Shape | None, remark: str = " ") -> str:
    if not counts_from_one(shape):
        return in_lua(of)
    is_cell = "is_cell=True" in repr(shape)
    text = (
        in_lua(of).replace("[integer, integer]", "{ x: integer, y: integer }")
        if is_cell
        else in_lua(of)
    )
    return f"{text}{remark}Positions count from 1."


def parameter_type(parameter: Parameter) -> Type:
    """A hint says what is meant, though one that is loose may be bettered."""
    is_loose = not parameter.hinted or "any" in in_lua(parameter.hinted)
    return parameter.slot.type if is_loose else parameter.hinted


def parameter_lines(function: Function) -> Block:
    lines: Block = []
    options = []
    for parameter in function.parameters[function.has_receiver :]:
        of, mark = parameter_type(parameter), "?" * (parameter.default is not None)
        text = described(of.present or of if mark else of, parameter.shape)
        if parameter.kind is Kind.KEYWORD_ONLY:
            options.append(f"{parameter.name}{mark}: {in_lua(of.present or of if mark else of)}")
        elif parameter.kind is Kind.VAR_KEYWORD:
            options.append(f"[string]: {text}")
        elif parameter.kind is Kind.VAR_POSITIONAL:
            lines.append(tag(f"@param ... {text}"))
        else:
            about = function.scope.own(parameter.name).var
            lines.append(Comment(f"@param {{}}{mark} {text}", "---", about=about))
    listed = f"{{ {', '.join(options)} }}"
    return lines + [tag(f"@param options? {listed if len(listed) < 75 else 'table'}")] * bool(
        options
    )


def heading(function: Function, made: str = "") -> Block:
    """`made` names the class, if this is its constructor."""
    assert isinstance(function.node, ast.FunctionDef)
    lines = as_comments(docstring_of(function.node.body)) + parameter_lines(function)
    is_hinted = function.hinted and "any" not in in_lua(function.hinted)
    of = function.hinted if is_hinted and not function.is_generator else result_of(function)
    kind = of.only(k.Tuple) or result_of(function).only(k.Tuple)
    if made:
        return [*lines, tag(f"@return {made}")]
    if spreads(function) and kind:
        return lines + [tag(f"@return {in_lua(part)}") for part in kind.parts]
    return lines + [tag(f"@return {described(of, function.shape, ' # ')}")] * bool(of.present)

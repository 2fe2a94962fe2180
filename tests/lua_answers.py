"""Many calls of one translated function, in one run of each engine."""

from support import run_lua


def lua_answers(lua, function, calls, engine):
    """The text that each call gives, or its error."""
    driver = f"""
        local port, calls, answers = (function() {lua} end)(), ..., {{}}
        for i, given in ipairs(calls) do
          answers[i] = select(2, pcall(port.{function}, given[1], given[2], given[3], given[4]))
        end
        return table.concat(answers, "\\1\\2")
    """
    return run_lua(driver, calls, engine=engine, library=False).split("\1\2")


def disagreements(lua, function, calls, wanted, engines):
    return [
        (engine, call, ours, theirs)
        for engine in engines
        for call, ours, theirs in zip(
            calls, lua_answers(lua, function, calls, engine), wanted, strict=True
        )
        if ours != theirs
    ][:5]

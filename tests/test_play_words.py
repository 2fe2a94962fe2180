"""What the page of `twinpath play` says of a scene is true of its picture."""

import playground
import twinpath as tp
from browser import until
from playground import ACROSS, READY, ready_url, serving
from twinpath.render.playground.ready import ready_stages
from twinpath.render.playground.stage import own_stage

page, trap = playground.page, playground.trap
LESSONS = {stage.name: stage.lesson for stage in READY}


def test_the_line_that_is_drawn_is_the_one_that_is_clear(page):
    page.open(ready_url())
    page.choose("stages", "Courtyard")
    page.choose("views", "Sight")
    page.drag(ACROSS, (11, 7), (11, 4))
    assert page.caption(0).startswith("The viewer sees the goal")
    assert page.caption(1).startswith("The viewer does not see the goal")
    assert page.described((16, 4), ACROSS) == "x 17, y 5: Floor, on the line"
    assert page.described((16, 5), ACROSS) == "x 17, y 6: Wall"
    assert page.described((16, 5), ACROSS, 1) == "x 17, y 6: Wall, on the line, blocks sight"
    wall = page.colour((16, 6), ACROSS)
    assert {page.colour((16, 5 - n / 10), ACROSS) for n in range(5)} == {wall}


def test_an_end_that_is_blocked_is_named_in_every_view(trap):
    page = trap
    page.enter("#panel-0 select", "heat")
    page.drag(ACROSS, (23, 7), (17, 7))
    assert page.caption(1).startswith("The goal is blocked")
    for view in ("Paths", "Crowd", "Flee", "Heat"):
        page.choose("views", view)
        assert page.caption().startswith("The goal is blocked")
    page.drag(ACROSS, (17, 7), (23, 7))
    page.drag(ACROSS, (2, 7), (9, 3))
    assert page.caption().startswith("The start is blocked The start is on Wall.")
    page.drag(ACROSS, (9, 3), (2, 7))
    page.drag(ACROSS, (20, 0), (20, 14))
    assert page.caption().startswith("There is no route")
    page.choose("views", "Flee")
    assert page.caption().startswith("The threat cannot reach the runner")


def test_a_runner_that_stops_above_lower_cells_says_why(page):
    page.open(ready_url())
    page.choose("stages", "Doorway")
    page.choose("views", "Flee")
    made = page.variables()
    here = tp.heat_at(made["heat"], made["route"][-1])
    assert made["heat"].values.min() < here
    assert f"It stops at \N{MINUS SIGN}{-here}, since no walk to a lower cell" in page.caption()
    page.drag(ACROSS, (4, 6), (0, 0))
    assert page.caption().startswith("The runner stays where it is No cell is lower.")


def test_a_lesson_gives_way_to_a_change_that_could_make_it_false(trap):
    page, lesson = trap, LESSONS["Concave trap"]
    page.resize(800, 900)
    place = page.box("#map-0")["y"]
    changes = [
        lambda: page.enter("#moves", "hex"),
        lambda: page.enter("#panel-0 select", "jump"),
        lambda: page.enter("#wall-cost", 2),
        lambda: page.drag(ACROSS, (17, 7)),
        lambda: page.drag(ACROSS, (23, 7), (5, 7)),
    ]
    for change in changes:
        change()
        assert page.text("#lesson").startswith("Two methods try the same journey")
        page.click("#undo")
        assert (page.verdict(), page.text("#lesson")) == ("agreed", lesson)
    page.drag(ACROSS, (17, 7))
    assert page.box("#map-0")["y"] == place


def test_other_moves_on_the_command_line_leave_only_the_lessons_that_stay_true():
    def with_lessons(*options):
        return [stage.name for stage in ready_stages(*options) if stage.lesson]

    assert with_lessons("hex") == ["Courtyard", "Hexagons"]
    assert with_lessons(None, 140) == ["Courtyard"]


def test_a_crowd_says_how_it_ended_and_stops(page):
    def run_to_the_end():
        page.click("#run")
        until(lambda: page.text("#run") == "Run")
        until(lambda: page.of("#panel-0 figcaption b", "textContent") in page.text("#summary"))
        return page.caption()

    stage = own_stage("a.txt", tp.parse_grid(".....\n....."))
    stage.opening |= {"view": "crowd", "goal": 4, "crowd": [0, 2, 5]}
    with serving([stage]) as server:
        page.open(server.url)
        assert run_to_the_end().startswith("The crowd has arrived")
        assert (4, 0) in page.variables()["crowd"]
        page.click("#rewind")
        page.drag(5, (1, 0), (1, 1))
        assert page.caption().endswith("There is no route to the goal for 2 walkers.")
        assert run_to_the_end().startswith("Arrived: 1. Shut out: 2")
        page.click("#rewind")
        page.drag(5, (3, 0), (3, 1))
        assert run_to_the_end().startswith("The crowd is shut out")

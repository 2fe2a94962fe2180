"""The page of `twinpath play`, used in Chromium as a person would use it."""

import random

import pytest

import playground
import twinpath as tp
from browser import CONTROL, SHIFT, until
from playground import ACROSS, READY, WORLD, command, ready_url, serving
from support import run_lua
from twinpath.bridge.bundle import bundle
from twinpath.reference.world.topology import TOPOLOGIES
from twinpath.render.playground.scene import METHODS, VIEWS
from twinpath.render.playground.stage import own_stage

page, trap = playground.page, playground.trap


def values(page, selector):
    return page.run(f"[...document.querySelectorAll('{selector}')].map(each => each.value)")


def test_every_scene_view_method_and_move_rule_is_drawn_and_agreed(page):
    page.open(ready_url())
    assert values(page, "#views input") == list(VIEWS)
    pictures = set()
    for stage in READY:
        assert page.choose("stages", stage.name) == "agreed"
        assert page.text("#lesson") == stage.lesson
        pictures.add(page.picture())
    page.choose("stages", "Marsh")
    for view in reversed(VIEWS):
        page.click(f"#views input[value={view}]")
        assert page.verdict() == "agreed"
        assert page.text("#summary").endswith(". The Python twin agrees.")
        pictures.add(page.picture())
    assert len(pictures) == len(READY) + len(VIEWS) - 1
    for selector, choices in (("#panel-0 select", METHODS), ("#moves", TOPOLOGIES)):
        assert sorted(values(page, f"{selector} option")) == sorted(choices)
        for choice in choices:
            assert page.enter(selector, choice) == "agreed"
            assert "undefined" not in page.caption() != ""
    assert "need one layer of squares" in page.caption()


def test_painting_dragging_and_undoing(trap):
    page, before = trap, trap.picture(1)
    assert page.caption(0).startswith("Stuck")
    page.drag(ACROSS, (17, 7))
    assert page.caption(0).startswith("Arrives in 21 steps")
    page.choose("brushes", "Mud 3")
    page.enter("#mud", 7)
    page.drag(ACROSS, (0, 14), (25, 14))
    page.drag(ACROSS, (2, 7), (4, 4), (3, 1))
    page.drag(ACROSS, (23, 7), (40, 2))
    made = page.variables()
    rows = tp.grid_text(made["grid"]).split()
    assert (rows[7], rows[14]) == ("." * 26, "7" * 26)
    assert (made["start"], made["goal"]) == ((3, 1), (25, 2))
    assert page.caption(1).startswith(f"Arrives in 23 steps, at a cost of {made['second'].cost}")
    printed = []
    run_lua(page.copied("lua") + "return 0", printed=printed)
    assert printed[1] == "second found 23 24"
    after = page.picture(1)
    for _ in range(4):
        page.click("#undo")
    assert (page.verdict(), page.picture(1)) == ("agreed", before)
    for _ in range(4):
        page.press("Z", held=CONTROL | SHIFT)
    assert (page.verdict(), page.picture(1)) == ("agreed", after)
    page.click("#reset")
    assert (page.verdict(), page.picture(1)) == ("agreed", before)
    page.press("z", held=CONTROL)
    assert (page.verdict(), page.picture(1)) == ("agreed", after)


def test_the_result_follows_the_pointer_before_it_lets_go(trap):
    trap.mouse("Pressed", *trap.point((23, 7), ACROSS))
    for x in (12, 5):
        trap.mouse("Moved", *trap.point((x, 7), ACROSS))
        until(lambda steps=x - 2: trap.caption(1).startswith(f"Arrives in {steps} steps"))


def test_the_viewer_is_dragged_and_hexagons_are_hit(page):
    page.open(ready_url())
    page.choose("stages", "Courtyard")
    page.drag(ACROSS, (11, 7), (20, 4))
    page.enter("#radius", 3)
    made = page.variables()
    assert made["seen"] == tp.field_of_view(made["grid"], (20, 4), 3)
    assert page.caption().startswith(f"The viewer sees {len(made['seen'])} cells")
    page.enter("#moves", "hex")
    box, chance = page.box("#map-0"), random.Random(1)
    size = box["width"] // (ACROSS + 0.5)
    for _ in range(12):
        x, y = (chance.randrange(int(size), int(size * 11)) + 0.25 for _ in "xy")
        page.mouse("Moved", box["x"] + x, box["y"] + y)
        column, row = tp.world_to_cell(x, y, cell_size=size, moves="hex")
        assert page.text("#readout").startswith(f"x {column + 1}, y {row + 1}:")


def test_the_slider_steps_through_a_search(trap):
    page, finished = trap, trap.picture(1)
    page.enter("#step", 0)
    assert page.caption(1).endswith("0 cells visited, 1 on the frontier.")
    page.click("#forward")
    assert page.caption(1).endswith("1 cell visited, 4 on the frontier.")
    page.of("#step", "focus()")
    page.press("ArrowRight")
    assert page.caption(0).startswith("Walking: 2 steps")
    for cell, words in (((3, 7), "visited"), ((4, 7), "on the frontier"), ((5, 7), "Floor")):
        page.mouse("Moved", *page.point(cell, ACROSS, panel=1))
        assert page.text("#readout").endswith(words)
    assert page.picture(1) != finished
    page.enter("#step", int(page.of("#step", "max")) - 3)
    page.click("#play")
    until(lambda: page.text("#play") == "Play")
    assert page.picture(1) == finished


def test_the_crowd_runs_as_step_crowd_says(page):
    page.open(ready_url())
    page.choose("stages", "Doorway")
    first = page.variables()
    page.click("#tick")
    assert (page.verdict(), page.variables()["crowd"]) == ("agreed", first["moved"])
    ticks = [first["moved"]]
    for _ in range(80):
        ticks.append(tp.step_crowd(first["heat"], ticks[-1]))
    page.click("#run")
    until(lambda: page.variables()["crowd"] in ticks[3:])
    page.click("#rewind")
    assert (page.verdict(), page.variables()["crowd"]) == ("agreed", first["crowd"])
    page.choose("brushes", "Walker")
    page.drag(ACROSS, (10, 0), (13, 0))
    assert page.variables()["crowd"][len(first["crowd"]) :] == [(10, 0), (11, 0), (13, 0)]


def test_it_works_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(40):
            page.press("Tab")
            if page.run(f"document.activeElement.matches('{selector}')"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    page.open(ready_url())
    tab_to("#stages input")
    page.press("ArrowRight")
    tab_to("#brushes input")
    page.press(*["ArrowRight"] * 3)
    tab_to("#map-0")
    assert page.run("getComputedStyle(document.activeElement.parentNode).outlineStyle") == "solid"
    page.press(" ", "ArrowUp", "ArrowUp")
    assert page.text("#spoken").startswith("Carrying the start. x 3, y 6: Floor, the start")
    page.press("Enter", "End", "g", "ArrowDown", " ", "ArrowDown")
    page.press("ArrowLeft", "ArrowLeft", held=SHIFT)
    page.verdict()
    assert "Plain A*: Arrives in 29 steps" in page.text("#summary")
    for selector in ("#panel-1 select", "#map-1", "#play", "#step", "#copy-lua", "#download"):
        tab_to(selector)
    made = page.variables()
    assert (made["start"], made["goal"]) == ((2, 5), (25, 5))
    assert [row[-4:] for row in tp.grid_text(made["grid"]).split()[6:8]] == ["...~", ".~~~"]
    nodes = page.send("Accessibility.getFullAXTree")["nodes"]
    controls = {"button", "radio", "combobox", "slider", "spinbutton", "application"}
    names = [each["name"]["value"] for each in nodes if each["role"]["value"] in controls]
    assert len(names) > 30
    assert all(names)


def test_it_fits_a_narrow_window(page):
    page.resize(360, 640)
    page.open(ready_url())
    is_too_wide = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    for view in reversed(VIEWS):
        page.click(f"#views input[value={view}]")
        assert (page.verdict(), page.run(is_too_wide)) == ("agreed", False)
    first, second = (page.box(f"#map-{panel}") for panel in (0, 1))
    assert first["x"] == second["x"]
    assert first["width"] > 280
    page.drag(ACROSS, (2, 10), (1, 1))
    assert page.variables()["start"] == (1, 1)
    page.enter("#zoom", 4)
    assert (page.box("#map-0")["width"] > 1000, page.run(is_too_wide)) == (True, False)


def test_a_reload_loses_nothing_and_another_map_starts_afresh(page):
    one, other = (own_stage("a.txt", tp.parse_grid(t)) for t in ("....\n....", "....\n.#.."))
    with serving([one, *READY[:1]]) as server:
        page.open(server.url)
        untouched = page.copied("lua")
        page.drag(4, (1, 0))
        page.choose("brushes", "Water")
        page.enter("#panel-1 select", "smooth")
        page.enter("#moves", "cut")
        page.enter("#step", 1)
        kept = page.picture(1), page.of("main", "innerText").replace("Copied as Lua.", "").split()
        page.open(server.url)
        assert (page.picture(1), page.of("main", "innerText").split()) == kept
        assert values(page, "#brushes :checked") == ["~"]
        page.choose("stages", READY[0].name)
        page.open(server.url)
        assert page.text("#lesson") == READY[0].lesson
        page.choose("stages", "a.txt")
        for _ in range(3):
            page.click("#undo")
        assert page.copied("lua") == untouched
        page.click("#redo")
        with server.restarted([other, *READY[:1]]):
            page.open(server.url)
            assert page.variables()["grid"] == other.grid


def test_a_world_keeps_its_legend_layers_and_links_and_its_name_stays_text(page, tmp_path):
    name = "<img src=x onerror=alert(1)>.txt"
    (tmp_path / name).write_text(WORLD)
    with command(tmp_path / name, "--no-open") as process:
        assert page.open(process.url) == "agreed"
        assert page.text("#stages label") == name
        page.enter("#layer", 0)
        page.mouse("Moved", *page.point((0, 2), 8))
        assert "link “<b>ladder]]” of cost 3 to x 1, y 3, layer 2" in page.text("#readout")
        assert page.run("document.querySelectorAll('[onerror], #readout b').length") == 0
        page.enter("#layer", 1)
        page.choose("brushes", "Mark ] (cost 20)")
        page.drag(8, (3, 2))
        saved = page.downloaded("#download-map", tmp_path / "downloads")
        expected = tp.parse_grid(WORLD)
        tp.set_cell(expected, (3, 2, 1), "]")
        assert saved.read_text() == tp.grid_text(expected) + "\n"
        assert tp.load_map(saved) == page.variables()["grid"] == expected
    until(lambda: page.text("#problem h2") == "twinpath play has stopped")


def test_an_edited_lua_is_drawn_where_it_differs_and_read_again(page, tmp_path):
    mine, (crack,) = tmp_path / "mine.lua", (s for s in READY if s.name == "Diagonal crack")

    def save(text, verdict):
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").replace(mine)
        until(lambda: page.verdict() == verdict)

    mine.write_text(bundle())
    with serving([crack], mine) as server:
        page.open(server.url)
        assert page.enter("#moves", "eight") == "agreed"
        right = page.picture()
        squeezes = "local old = tp.parse_grid tp.parse_grid = function(text)"
        squeezes += " return old(text, {moves = 'squeeze'}) end"
        save(f"local tp = (function()\n{bundle()}\nend)()\n{squeezes}\nreturn tp", "differed")
        assert "first.cost is 734 in Lua, and " in page.text("#problem")
        assert "the twins differ here" in page.text("#key")
        detour = max(page.variables()["first"].cells, key=lambda cell: cell[1])
        page.mouse("Moved", *page.point(detour, 20))
        assert page.text("#readout").endswith("the twins differ")
        wrong = page.picture()
        assert page.enter("#moves", "squeeze") == "agreed"
        assert page.picture() != wrong != right
        save("error('<b>no</b>')", "failed")
        assert page.text("#problem h2") == "The Lua did not load"
        assert page.text("#problem li").endswith("mine.lua:1: <b>no</b>")
        save(bundle(), "agreed")
        assert page.of("#problem", "hidden")

"""Strokes, typed numbers, undo and fingers on the page of `twinpath play`, and its layout."""

import time

import playground
from browser import until
from playground import ACROSS, ready_url

page, trap = playground.page, playground.trap


def test_a_stroke_rubs_out_only_what_it_started_on(trap):
    page, places = trap, {"Mud 3": 13, "Water": 14, "Fog": 15, "Wall": 16}
    for brush, x in places.items():
        page.choose("brushes", brush)
        page.drag(ACROSS, (x, 1))
    for (brush, x), left in zip(places.items(), ["~*#", "3*#", "3~#", "3~*"], strict=True):
        page.choose("brushes", brush)
        page.drag(ACROSS, (x, 1), (0, 1), (25, 1))
        assert page.rows()[1].replace(".", "") == left
        page.click("#undo")


def test_a_number_that_is_typed_is_used_as_it_is_shown(trap):
    def type_into(selector, text):
        page.of(selector, "focus()")
        page.of(selector, "select()")
        page.press("Backspace", *text)

    page, shown = trap, ""
    for x, text in enumerate(["25", "4", "", "0", "6.7", "-3"]):
        type_into("#mud", text)
        page.mouse("Pressed", *page.point((x, 0), ACROSS))
        shown += page.of("#mud", "value")
        page.mouse("Released", *page.point((x, 0), ACROSS))
    assert page.rows()[0][:6] == shown == "944272"
    type_into("#wall-cost", "250")
    assert page.of("#wall-cost", "value") == "100"
    assert "wall_cost=100" in page.copied("python")


def test_undo_redo_and_reset_keep_the_view(trap):
    page, before = trap, trap.rows()
    page.drag(ACROSS, (0, 0))
    for view, button, is_painted in [
        ("Heat", "undo", 0),
        ("Flee", "redo", 1),
        ("Sight", "reset", 0),
    ]:
        page.choose("views", view)
        page.click(f"#{button}")
        assert page.of("#views :checked", "value") == view.lower()
        assert (page.rows() != before) == is_painted


def test_play_and_the_whole_map_are_on_a_laptops_first_screen(page):
    def edge(selector, side):
        return page.of(selector, f"getBoundingClientRect().{side} + scrollY")

    page.resize(1366, 650)
    page.open(ready_url())
    for stage, zoom, button in [
        ("Jumping ahead", 1, "#play"),
        ("Hexagons", 1, "#play"),
        ("Doorway", 1, "#run"),
        ("Concave trap", 4, "#play"),
    ]:
        page.choose("stages", stage)
        page.enter("#zoom", zoom)
        assert edge(".frame", "height") > 260
        assert edge("figcaption", "bottom") <= edge(button, "top") < edge(button, "bottom") <= 650
    for width, height in [(360, 640), (740, 360)]:
        page.resize(width, height)
        assert edge("#play", "bottom") <= height


def test_two_fingers_pan_a_zoomed_map_and_one_paints(trap):
    def scrolled():
        return [page.of(".frame", f"scroll{side}") for side in ("Left", "Top")]

    page, before = trap, trap.rows()
    page.send("Emulation.setTouchEmulationEnabled", enabled=True)
    page.drag(ACROSS, (0, 0))
    page.click("#undo")
    page.enter("#zoom", 4)
    frame = page.box(".frame")
    x, y = frame["x"] + 230, frame["y"] + 230
    page.touch("Start", (x, y))
    page.touch("Start", (x, y), (x + 80, y))
    for gone in (40, 80, 120):
        page.touch("Move", (x - gone, y - gone / 2), (x + 80 - gone, y - gone / 2))
    page.touch("End")
    until(lambda: scrolled() == [120, 60])
    assert page.rows() == before
    usable = [page.of(button, "ariaDisabled") == "false" for button in ("#undo", "#redo")]
    assert usable == [False, True]

    frame, now = page.box(".frame"), time.time()
    x, y = frame["x"] + 20, frame["y"] + 80
    page.touch("Start", (x, y), timestamp=now)
    page.touch("Move", (x + 200, y), timestamp=now + 1)
    page.touch("Start", (x + 200, y), (x + 200, y + 80), timestamp=now + 2)
    page.touch("End", timestamp=now + 3)
    assert page.rows()[1].startswith(".###.")

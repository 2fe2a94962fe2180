"""Strokes, typed numbers, undo and fingers on the page of `twinpath play`, and its layout."""

import playground
from playground import ACROSS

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

"""How soon the page of `twinpath play` follows a drag."""

import random
import statistics

import playground
import twinpath as tp
from browser import until
from playground import serving
from twinpath.render.playground.stage import own_stage

page = playground.page

# From a pointer's event to the end of the frame that shows the Lua's answer to it.
STOPWATCH = """
    addEventListener("pointermove", (event) => { window.moved = event.timeStamp; }, true);
    window.redraw = () => new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - window.moved)));
      });
      observer.observe(document.getElementById("code-calls"), { childList: true });
    });
"""


def redraw_times(page, start, count):
    page.mouse("Pressed", *page.point(start, 64))
    times = []
    for x, y in [page.point((start[0] + n % 8 + 1, start[1]), 64) for n in range(count)]:
        page.run("window.pending = redraw(); null")
        page.mouse("Moved", x, y)
        times.append(page.run("pending"))
    page.mouse("Moved", *page.point(start, 64))
    page.mouse("Released", *page.point(start, 64))
    assert page.verdict() == "agreed"
    return times


def rubble():
    chance = random.Random(64)

    def mark_at(x, y):
        return "#" if 2 < y < 62 and chance.random() < 0.2 else "."

    stage = own_stage("rubble", tp.make_grid(64, 64, moves="eight", mark_at=mark_at))
    stage.opening |= {"start": 65, "viewer": 65, "goal": 64 * 63 - 2}
    return stage


def test_a_drag_on_64_by_64_redraws_quickly(page):
    """A busy machine only adds time, so the best redraw is what counts. -s shows the rest."""

    def is_quick():
        times = redraw_times(page, (1, 1), 16)
        print(f"{view}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        return min(times) < 75

    with serving([rubble()]) as server:
        page.open(server.url)
        page.run(STOPWATCH)
        redraw_times(page, (1, 1), 24)  # a browser that has just started is busy with itself
        for view in ("paths", "heat", "view"):
            page.click(f"#views input[value={view}]")
            page.verdict()
            until(is_quick)

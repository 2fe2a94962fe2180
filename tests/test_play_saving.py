"""Nothing that is painted on the page of `twinpath play` is lost."""

import json
import signal

import playground
import twinpath as tp
from browser import until
from playground import ACROSS, READY, WORLD, command, free_port, ready_url, serving
from support import ROOT
from twinpath.cli.play import stages_for
from twinpath.maps.options import MapOptions
from twinpath.render.playground.ready import ready_stages
from twinpath.render.playground.stage import cell_of

page, trap = playground.page, playground.trap
FIRST_STORAGE = json.loads((ROOT / "tests/stored/play-1-storage.json").read_text("utf-8"))
FILL_LOCAL_STORAGE = """
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
      try { localStorage.setItem(count++, "x".repeat(size)); } catch { size /= 2; }
    }
"""


def stages_of(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return stages_for(path, MapOptions())


def saved_levels(page):
    page.click("#open-saved")
    names = page.run("[...document.querySelectorAll('#saved-list b')].map(b => b.textContent)")
    page.click("#close-saved")
    return names


def test_a_restart_at_once_finds_the_level(page):
    usual_ports = (free_port(), free_port())
    with command("--no-open", usual_ports=usual_ports) as first:
        page.open(first.url)
        page.drag(ACROSS, (0, 0), (2, 0))
        first.send_signal(signal.SIGINT)
        assert first.wait() == 0
    with command("--no-open", usual_ports=usual_ports) as second:
        assert second.url == first.url
        assert page.new_tab(second.url).rows()[0].startswith("###.")


def test_two_tabs_share_their_edits_but_not_their_views(trap):
    first, second = trap, trap.new_tab(ready_url())
    second.drag(ACROSS, (0, 0), (2, 0))
    first.choose("views", "Heat")
    until(lambda: first.rows()[0].startswith("###."))
    first.drag(ACROSS, (4, 0))
    until(lambda: second.rows()[0].startswith("###.#."))
    assert [tab.of("#views :checked", "value") for tab in (first, second)] == ["heat", "paths"]
    first.open(ready_url())
    assert first.rows()[0].startswith("###.#.")
    assert saved_levels(first) == ["Concave trap (on show)"]


def test_two_tabs_that_miss_each_others_news_keep_a_version_each(trap):
    trap.drag(ACROSS, (0, 0))
    other = trap.new_tab(ready_url())
    until(lambda: other.rows()[0].startswith("#."))
    for tab in (trap, other):
        tab.run("BroadcastChannel.prototype.postMessage = () => {}")
    other.drag(ACROSS, (2, 0))
    trap.drag(ACROSS, (4, 0))
    trap.open(ready_url())
    assert trap.rows()[0].startswith("#...#.")
    assert trap.text("#others-text") == "You have saved edits to another version of Concave trap."
    trap.click("#open-other")
    assert trap.rows()[0].startswith("#.#...")


def test_edits_to_a_file_that_has_changed_still_open_and_download(page, tmp_path):
    path = tmp_path / "tower.txt"
    with serving(stages_of(path, WORLD)) as server:
        page.open(server.url)
        page.enter("#layer", 0)
        page.drag(8, (4, 2))
        expected = page.copied("lua")
        grid = page.variables()["grid"]
        with server.restarted(stages_of(path, "...\n...")):
            until(lambda: page.text("#stages label") == "tower.txt (saved)")
            assert page.choose("views", "Heat") == "agreed"
            page.open(server.url)
            assert page.rows() == ["...", "..."]
            page.drag(3, (1, 0))
            page.click("#open-other")
            assert page.choose("views", "Paths") == "agreed"
            assert page.copied("lua") == expected
            page.click("#open-saved")
            old = "#saved-list li:nth-child(2) button"
            assert tp.load_map(page.downloaded(f"{old}:nth-child(2)", tmp_path / "new")) == grid
            page.click(f"{old}:nth-child(3)")
            page.open(server.url)
            assert page.rows() == [".#.", "..."]
            assert saved_levels(page) == ["tower.txt (on show)"]


def test_maps_of_one_name_and_scenes_with_other_moves_keep_their_own_edits(page, tmp_path):
    twins = [stages_of(tmp_path / folder / "a.txt", "\n".join(["." * 26] * 2)) for folder in "ab"]
    runs = [*twins, READY, ready_stages("four")]
    with serving([]) as server:
        for x, stages in enumerate(runs, 5):
            with server.restarted(stages):
                page.open(server.url)
                assert page.of("#others", "hidden") == (x in (5, 7))
                page.drag(ACROSS, (x, 0))
        for x, stages in enumerate(runs, 5):
            with server.restarted(stages):
                page.open(server.url)
                assert page.rows()[0] == "." * x + "#" + "." * (25 - x)
                assert not page.of("#others", "hidden")


def test_full_storage_is_worked_round_or_else_named(page, tmp_path):
    def limit_database(**size):
        page.send("Storage.overrideQuotaForOrigin", origin=server.url.rstrip("/"), **size)

    with serving(READY) as server:
        limit_database(quotaSize=1)
        page.open(server.url)
        page.drag(ACROSS, (0, 0))
        until(lambda: page.run("Object.keys(localStorage).some(key => key.includes('level'))"))
        page.open(server.url)
        assert page.rows()[0].startswith("#.")

        page.run(FILL_LOCAL_STORAGE)
        page.drag(ACROSS, (2, 0))
        until(lambda: not page.of("#unsaved", "hidden"))
        assert page.of("#unsaved", "getBoundingClientRect().y") < page.box("#map-0")["y"]
        rescued = tp.load_map(page.downloaded("#download-unsaved", tmp_path / "new"))
        assert tp.get_cell(rescued, (2, 0)) == "#"
        assert not page.run("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

        limit_database()
        page.drag(ACROSS, (4, 0))
        until(lambda: page.of("#unsaved", "hidden"))
        other = page.new_tab(server.url)
        assert other.rows()[0].startswith("#.#.#.")
        assert saved_levels(other) == ["Jumping ahead (on show)"]


def test_a_save_that_is_refused_leaves_the_last_one(trap):
    trap.drag(ACROSS, (0, 0))
    trap.run("IDBObjectStore.prototype.put = Storage.prototype.setItem = () => { throw Error() }")
    trap.drag(ACROSS, (2, 0))
    until(lambda: not trap.of("#unsaved", "hidden"))
    assert trap.new_tab(ready_url()).rows()[0].startswith("#...")


def store_as_the_first_release_did(page, url, area="localStorage", storage=FIRST_STORAGE):
    page.visit(f"{url}icon.svg")
    page.run(f"Object.assign({area}, {json.dumps(storage)}); null")


def first_history(stage):
    return json.loads(FIRST_STORAGE[f"twinpath scene {stage.fingerprint}"])


def test_what_the_first_release_stored_opens_whole(page, tmp_path):
    stages = stages_of(tmp_path / "tower.txt", WORLD)
    tower, jumping, doorway = (stages[at] for at in (0, 1, 7))
    with serving(stages) as server:
        store_as_the_first_release_did(page, server.url)
        assert page.open(server.url) == "agreed"
        assert (page.of("#views :checked", "value"), page.of("#mud", "value")) == ("heat", "7")
        page.open(server.url)
        history = first_history(jumping)
        assert page.rows() == history["now"]["floors"][0]
        assert page.variables()["start"] == (1, 8)
        page.click("#redo")
        assert page.rows()[14].startswith("~~~.")
        for _ in range(3):
            page.click("#undo")
        assert page.rows() == history["past"][0]["floors"][0]

        page.choose("stages", "Doorway")
        crowd = [cell_of(doorway.grid, each) for each in first_history(doorway)["now"]["crowd"]]
        assert page.variables()["crowd"] == crowd
        page.choose("stages", tower.name)
        expected = tp.parse_grid(WORLD)
        tp.set_cell(expected, (3, 2, 1), "]")
        assert (page.variables()["grid"], page.of("#wall-cost", "value")) == (expected, "3")
        assert len(saved_levels(page)) == 3


def test_the_first_releases_edits_open_without_their_map_and_from_a_tabs_own_copy(page, tmp_path):
    stages = stages_of(tmp_path / "tower.txt", WORLD)
    tower, jumping = stages[:2]
    own = first_history(jumping)
    own["now"]["floors"][0][0] = "*" * 26
    in_tab = FIRST_STORAGE | {f"twinpath scene {jumping.fingerprint}": json.dumps(own)}
    with serving(READY) as server:
        store_as_the_first_release_did(page, server.url)
        store_as_the_first_release_did(page, server.url, "sessionStorage", in_tab)
        page.open(server.url)
        assert page.rows()[0] == "*" * 26
        names = saved_levels(page)
        assert sorted(names) == [
            "Doorway",
            "Jumping ahead",
            "Jumping ahead (on show)",
            "Unnamed map",
        ]
        page.click("#open-saved")
        page.click(f"#saved-list li:nth-child({names.index('Unnamed map') + 1}) button")
        assert page.verdict() == "agreed"
        assert tp.get_cell(page.variables()["grid"], (3, 2, 1)) == "]"
        with server.restarted(stages):
            page.open(server.url)
            page.choose("stages", tower.name)
            grid = page.variables()["grid"]
            assert (tp.get_cell(grid, (3, 2, 1)), len(grid.links)) == ("]", 4)

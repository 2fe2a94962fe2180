"""What `show` draws of searches, sight, fleeing and costly ground, and the guide's figures."""

import json
import re
from itertools import pairwise
from random import Random

import pytest
from PIL import Image, ImageSequence

import showing
import twinpath as tp
from showing import picture, random_world
from support import ROOT, refusal, run_lua
from twinpath.render import gif, searches
from twinpath.render.panel import GROUND, HIDDEN, ROUTE, SIGHT
from twinpath.render.png_ground import STRIPE
from twinpath.render.subjects import Subject

GUIDE = " ".join((ROOT / "docs/guide.md").read_text("utf-8").replace("\\*", "*").split())
BAY, CRACK, LOOP = (
    (ROOT / f"docs/maps/{name}.txt").read_text() for name in ("bay", "crack", "loop")
)
START, GOAL = (2, 5), (21, 5)
run = showing.run


def watch(method, text=BAY, start=START, goal=GOAL):
    return searches.Watch(Subject(tp.parse_grid(text), start, goal, {}, 0), method)


def frames_of(path):
    with Image.open(path) as file:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(file)]


@pytest.mark.parametrize(
    ("name", "method", "words"),
    [
        ("flood", "none", "It takes {} cells, nearly the whole map"),
        ("astar", "manhattan", "A* takes {} cells."),
        ("jumps", "best", "It takes {} cells, and none of them is in the trap"),
    ],
)
def test_the_guides_animations_and_their_figures(name, method, words):
    ended = watch(method).after()
    assert words.format(len(ended.progress.taken)) in GUIDE
    assert f"All three find a path that costs {ended.data['cost']}," in GUIDE
    trap = {(x, y) for x in range(8, 13) for y in range(3, 8)}
    assert trap & ended.progress.taken == (set() if method == "best" else trap)
    script = (ROOT / "docs/pictures/remake.sh").read_text()
    assert f"{name}.gif bay --from 2,5 --to 21,5 --search {method}\n" in script
    shipped = ROOT / f"docs/pictures/{name}.gif"
    assert len(frames_of(shipped)) == len(searches.counts_for_frames([ended])) + 1
    assert shipped.stat().st_size < 200_000


def test_the_guides_first_scores():
    frontier = watch("manhattan").after(1).progress.frontier
    assert frontier == {(3, 5): 19, (1, 5): 21, (2, 4): 21, (2, 6): 21}
    assert "right scores 1 + 18 = 19 while the other three score 1 + 20 = 21" in GUIDE


def test_the_guides_rule_for_a_near_goal():
    steps, cells = map(int, re.search(r"within (\d+) steps, .*? first (\d+) cells", GUIDE).groups())
    text = "\n".join(["." * 10 + "#" + "." * 19] * 29 + ["." * 30])
    near, far = (watch("best", text, (0, 0), (x, 0)) for x in (steps, steps + 1))
    for each, count, has_jumped in [(near, cells, False), (near, cells + 1, True), (far, 2, True)]:
        each.after(count)
        assert each.search.has_jumped == has_jumped


def test_the_guides_figures_for_a_teleporter():
    grid, taken = tp.make_grid(60, 60), []
    for _ in range(2):
        ended = searches.Watch(Subject(grid, (0, 30), (59, 30), {}, 0), "manhattan").after()
        taken.append(len(ended.progress.taken))
        tp.set_link(grid, (0, 0), (59, 59))
        tp.set_link(grid, (59, 59), (0, 0))
    assert "plain A* takes {} cells, but {} once a teleporter".format(*taken) in GUIDE


def test_a_path_at_loading_spares_the_first_job_as_the_guide_says():
    first, second, prepared = run_lua(
        """local tp = require("twinpath")
        local function frames(grid)
          local job, count = tp.begin_path(grid, {x = 1, y = 1}, {x = 60, y = 40}), 0
          repeat count = count + 1 until tp.advance(grid, job, 20)
          return count
        end
        local fresh, loaded = tp.make_grid(60, 60), tp.make_grid(60, 60)
        tp.find_path(loaded, {x = 1, y = 60}, {x = 60, y = 60})
        return frames(fresh), frames(fresh), frames(loaded)"""
    )
    assert first > second == prepared


def test_a_search_in_the_terminal(run):
    shown = run("show", "....\n.#..\n....", "--from 0,1 --to 2,1 --search manhattan")
    assert shown.split("\n")[:7] == [
        "find_path, heuristic=manhattan",
        "o o o ?",
        "S ##G .",
        "? . . .",
        "5 cells taken; found, cost 4",
        "",
        "#  wall   :  taken   ?  frontier   o  route   S  start   G  goal",
    ]
    assert ", , , , , ? , , , , , , ?" in run("show", BAY, "--from 2,5 --to 21,5 --search best")


@pytest.mark.parametrize("seed", range(12))
def test_a_watched_search_is_the_librarys_on_any_world(run, seed):
    grid = random_world(Random(seed))
    data = json.loads(run("show", tp.grid_text(grid), "--search best --json -o a.gif"))
    (result,), path = data["results"], tp.find_path(grid, data["start"], data["goal"])
    assert (result["status"], result["cost"]) == (path.status, path.cost)
    assert list(map(tuple, result["cells"])) == path.cells
    assert not any(cell in result["taken"] for cell in result["frontier"])
    steps = max(len(result["taken"]), 1)
    assert min(steps, searches.MOST_FRAMES // 2) <= len(frames_of("a.gif")) <= steps


@pytest.mark.parametrize("moves", ["four", "eight", "cut", "squeeze"])
def test_every_jump_drawn_is_a_walk_from_a_taken_cell(moves):
    grid = tp.parse_grid(BAY, moves=moves)
    progress = searches.Watch(Subject(grid, START, GOAL, {}, 0), "best").after().progress
    assert progress.jumps
    for jump in progress.jumps:
        assert jump[0] in progress.taken
        assert jump[-1] in progress.taken | progress.frontier.keys()
        assert all(len(tp.find_path(grid, *step).cells) == 2 for step in pairwise(jump))


def test_an_animation_shows_the_route_last_and_rests_there(run):
    run("show", "....\n.#..\n....", "--from 0,1 --to 2,1 --search none --search best -o a.GIF")
    frames = frames_of("a.GIF")
    assert [time for _, time in frames] == [gif.SLOWEST_FRAME] * (len(frames) - 1) + [gif.REST]
    # Half way along the step up from the start, in the second panel.
    across = range(frames[0][0].width // 2, frames[0][0].width)
    has_route = [
        any(max(map(lambda a, b: abs(a - b), image.getpixel((x, 84)), ROUTE)) < 12 for x in across)
        for image, _ in frames
    ]
    assert has_route == [False] * 4 + [True] * (len(frames) - 4)
    assert len(frames) > 5  # the search with no guess is still running


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ("--from 1,0 --to 0,0", "0 cells taken; start_blocked"),
        ("--from 0,0 --to 1,0", "0 cells taken; goal_blocked"),
        ("--from 0,0 --to 2,0", "1 cell taken; unreachable"),
        ("--from 0,0 --to 0,0", "1 cell taken; found, cost 0"),
    ],
)
def test_a_search_that_ends_at_once_is_one_frame(run, options, caption):
    assert caption in run("show", ".#.", f"{options} --search best -o a.gif")
    assert len(frames_of("a.gif")) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("maze -o a.gif", "or in .gif with --search"),
        ("maze --search climb", "--search: expected one of"),
        ("maze --moves hex --search manhattan", "got 'manhattan'"),
        ("noise:513x512 --search best -o a.gif", "at most 262144 cells"),
    ],
)
def test_a_wrong_search_is_refused(tmp_path, options, said):
    assert said in refusal("show", *options.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_going_uphill_is_cornered_where_a_flee_map_escapes(run):
    shown = run("show", LOOP, "--from 4,0 --to 0,0 --away --flee --json")
    away, flee = json.loads(shown)["results"]
    assert (away["status"], away["cells"]) == ("stuck", [[x, 0] for x in range(4, 9)])
    assert (flee["cells"][1:3], flee["cells"][-1]) == ([[3, 0], [3, 1]], [5, 6])
    assert "unreachable" in run("show", ".#.", "--from 0,0 --to 2,0 --away")


def test_a_blocked_line_in_the_terminal(run):
    assert "S = = X - ##- G" in run("show", "...#.#..", "--from 0,0 --to 7,0 --sight symmetric")
    clear = run("show", ".....", "--from 0,0 --to 4,0 --sight symmetric")
    assert "S = = = G" in clear
    assert "hidden" not in clear


@pytest.mark.parametrize(("mode", "beyond"), [("classic", SIGHT), ("symmetric", HIDDEN)])
def test_a_line_is_solid_to_the_crack_and_dashed_from_there(run, mode, beyond):
    colour = picture(run, CRACK, f"--from 2,1 --to 6,5 --sight {mode}")
    before, after = (
        {colour(cell, n / 40, n / 40) for n in range(-10, 11)} for cell in ((3, 2), (5, 4))
    )
    assert before == {SIGHT}
    assert after & {SIGHT, HIDDEN} == {beyond}
    assert (GROUND["."] in after) == (beyond == HIDDEN)  # gaps, so it needs no colour


def test_where_only_the_second_line_is_clear_that_one_is_drawn(run):
    text, options = "...........\n.....#.....", "--from 0,0 --to 10,1 --sight symmetric"
    shown = run("show", text, options)
    assert "S = = = = = . " in shown
    assert "##= = = = G" in shown
    colour = picture(run, text, options)
    assert colour((5, 0)) == SIGHT
    inside = [n / 20 for n in range(-8, 9)]
    assert {colour((5, 1), x, y) for x in inside for y in inside} == {GROUND["#"]}


@pytest.mark.parametrize("seed", range(12))
def test_a_line_is_parted_at_its_blocker_on_any_world(seed):
    rng = Random(seed)
    moves = rng.choice(["four", "hex"])
    grid = tp.make_grid(6, 6, moves=moves, mark_at=lambda x, y: rng.choice("...#*"))
    cells = [(x, y) for x in range(6) for y in range(6)]
    for _ in range(150):
        a, b, mode = rng.choice(cells), rng.choice(cells), rng.choice(["classic", "symmetric"])
        panel = Subject(grid, a, b, {}, 0).sight(mode)
        sight = panel.sight
        assert panel.data["cells"] == sight.clear + sight.hidden
        assert (panel.data["cells"][0], panel.data["cells"][-1]) == (a, b)
        assert all(tp.get_cell(grid, cell) == "." for cell in set(sight.clear) - {a, b})
        blocker = tp.sight_blocker(grid, a, b, mode=mode)
        assert bool(sight.hidden) == bool(blocker)
        assert set(sight.clear + sight.hidden) <= set(cells)
        if blocker:
            at_a_crack = (sight.hidden[0][0], sight.clear[-1][1]) if sight.clear else None
            assert blocker in (sight.hidden[0], at_a_crack)


@pytest.mark.parametrize("moves", ["four", "hex"])
@pytest.mark.parametrize(
    ("mark", "options", "is_costly"),
    [
        ("9", "--heat", True),
        ("2", "--path best", True),
        ("f", "--heat", True),
        ("~", "--heat --costs ~=4", True),
        ("9", "--heat --costs 9=1", False),
        (".", "--heat", False),
    ],
)
def test_costly_ground_is_striped_for_the_walker_that_finds_it_so(
    run, moves, mark, options, is_costly
):
    text = f"twinpath world 2\nmoves {moves}\nmark f 3\nlayer 1\n...\n...\n.{mark}."
    colour = picture(run, text, f"--from 0,0 --to 2,0 {options}")
    row = [colour((1, 2), n / 44, -0.18) for n in range(-18, 19)]
    assert (row.count(STRIPE) >= 4) == is_costly
    assert STRIPE not in {colour((0, 2), n / 44, -0.18) for n in range(-18, 19)}


def test_costly_ground_shows_beside_its_heat_in_the_terminal(run):
    shown = run("show", "...\n.9.", "--from 0,0 --to 2,0")
    assert '9 6"3' in shown
    assert '"  costly ground' in shown

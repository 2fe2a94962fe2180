// Everything that the page says about a scene. Cells are counted from 1, as in Lua.

import { MARKERS, markAt, placeOf } from "./cells.js";

export const MOVES = {
  four: "Four ways",
  eight: "Eight ways",
  cut: "Eight, cutting corners",
  squeeze: "Eight, through cracks",
  hex: "Hexagons",
  none: "Links only",
};

export const METHODS = {
  jump: "A* with jumps (the default)",
  astar: "Plain A*",
  manhattan: "A*, Manhattan heuristic",
  dijkstra: "Dijkstra (no heuristic)",
  smooth: "The default, smoothed",
  heat: "Following a heat map",
  climb: "Classic: climb",
  entrance: "Classic: entrance",
  greedy: "Classic: greedy",
};

export const VIEWS = {
  paths: {
    name: "Paths",
    lesson:
      "A search visits the most promising cell of its frontier, again and again. Choose two " +
      "methods, drag S or G, and pull the slider back to see how much work each one does.",
  },
  heat: {
    name: "Heat",
    titles: ["A heat map, and the way down it"],
    lesson:
      "Each cell holds the cost of walking to the goal, so any number of walkers can just step " +
      "downhill. Drag S, and no number changes. Drag G or paint mud, and many do.",
  },
  flee: {
    name: "Flee",
    titles: ["A flee map, and the way down it"],
    lesson:
      "A flee map falls towards the best refuge, even if the way there first leads towards the " +
      "threat. Chase S with the threat, and try to corner it.",
  },
  crowd: {
    name: "Crowd",
    titles: ["A crowd on one heat map"],
    lesson:
      "Those nearest the goal move first, and the rest step round them. Press Run and drag G, " +
      "or add more with the Walker brush.",
  },
  sight: {
    name: "Sight",
    titles: ["The default, symmetric sight", "Classic sight"],
    lesson:
      "Classic sight follows one line, so it peeks through diagonal cracks and may work only one " +
      "way. The default does neither. Drag V past a corner until the two disagree.",
  },
  view: {
    name: "Field of view",
    titles: ["All that the viewer sees"],
    lesson:
      "The viewer sees every cell in range that has a clear line, and the walls that face it. " +
      "Drag V, and paint fog and water: one stops only eyes, and the other only feet.",
  },
};

const ENDINGS = {
  unreachable: "There is no route",
  start_blocked: "The start is blocked",
  goal_blocked: "The goal is blocked",
};
const BUILT_IN = { ".": "Floor", "#": "Wall", "~": "Water", "*": "Fog" };

const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
const stepsOf = (cells) => counted(Math.max(cells.length - 1, 0), "step");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** A scene's own lesson is for the view that it opens in. */
export function lessonFor(stage, scene) {
  if (scene.moves === "none" && !stage.links.length) {
    return "With these moves a walker takes only links, and this map has none. Open a map that has, or choose other moves.";
  }
  return (scene.view === stage.opening.view && stage.lesson) || VIEWS[scene.view].lesson;
}

export function stepCosts(stage, { moves, view }) {
  if (view === "sight" || view === "view" || moves === "none") return "";
  if (moves === "four" || moves === "hex") return "A step on floor costs 1.";
  return `A step on floor costs 70, and a diagonal ${stage.diagonal_cost}.`;
}

export const titleOf = (scene, at) => VIEWS[scene.view].titles?.[at] ?? METHODS[scene.methods[at]];

export const markerName = (scene, name) =>
  (scene.view === "flee" && { goal: "threat", start: "runner" }[name]) || name;

export function markName(stage, mark) {
  const { cost, opaque } = stage.marks[mark];
  if (!stage.legend.includes(mark)) return BUILT_IN[mark] ?? (cost > 1 ? `Mud ${cost}` : "Floor");
  return `Mark ${mark} (${cost ? `cost ${cost}` : "blocked"}${opaque ? ", opaque" : ""})`;
}

export function cellName(stage, cell) {
  const { x, y, z } = placeOf(stage, cell);
  return `x ${x + 1}, y ${y + 1}${stage.layers > 1 ? `, layer ${z + 1}` : ""}`;
}

function pathCaption({ path, search, waypoints, walked, isOver }) {
  const work = search
    ? `${counted(search.visited.size, "cell")} visited, ${search.frontier.size} on the frontier.`
    : "";
  if (!isOver) return [search ? "Searching…" : `Walking: ${stepsOf(walked)}`, work];
  const outcome = { found: "Arrives in", stuck: "Stuck after" }[path.status];
  const walk = `${outcome} ${stepsOf(path.cells)}, at a cost of ${path.cost}`;
  const more = waypoints?.length ? ` ${counted(waypoints.length, "waypoint")}.` : "";
  return [
    outcome ? walk : Object.hasOwn(ENDINGS, path.status) ? ENDINGS[path.status] : path.status,
    work + more,
  ];
}

function heatCaption(stage, scene, { heat, value, route, walked, isOver }) {
  const work = `${counted(heat.filter((each) => each !== null).length, "cell")} with heat.`;
  if (!isOver) return [`Walking: ${stepsOf(walked)}`, work];
  if (!route.length)
    return [`The ${markerName(scene, "start")} has no heat, so there is no route`, work];
  if (scene.view !== "flee") return [`Arrives in ${stepsOf(route)}, at a cost of ${value}`, work];
  const refuge = `Runs ${stepsOf(route)}, to ${cellName(stage, route.at(-1))}`;
  return [route.length > 1 ? refuge : "The runner is already at its best refuge", work];
}

function sightCaption(stage, { sees, back, blocker, line }) {
  const where = blocker === null ? "" : `Blocked at ${cellName(stage, blocker)}. `;
  const why = line ? where : "Sight stays within a layer. ";
  const reverse = `The goal ${back ? "sees" : "does not see"} the viewer${back === sees ? "." : "!"}`;
  return [`The viewer ${sees ? "sees" : "does not see"} the goal`, why + reverse];
}

/** The default search is plain A* on many maps, which would otherwise look like a fault. */
function jumpNote(stage, { search, isOver }) {
  if (!(search && isOver && search.visited.size > 1)) return "";
  const isLink = (from, to) => stage.links.some((link) => link.from === from && link.to === to);
  for (const [cell, parent] of search.parents) {
    const [a, b] = [placeOf(stage, cell), placeOf(stage, parent)];
    if (Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) > 1 && !isLink(parent, cell)) return "";
  }
  return "No jumps here: they need squares, even ground and a far goal.";
}

/** A headline, and the details. */
export function captionOf(stage, scene, panel, at) {
  if (!panel) return ["", ""];
  let caption = ["Not on this map", ""];
  if (panel.path) caption = pathCaption(panel);
  else if (panel.route) caption = heatCaption(stage, scene, panel);
  else if ("sees" in panel) caption = sightCaption(stage, panel);
  else if (panel.seen) caption = [`The viewer sees ${counted(panel.seen.length, "cell")}`, ""];
  else if (panel.moved) {
    const moving = panel.moved.filter((cell, at) => cell !== panel.crowd[at]).length;
    caption = [counted(panel.crowd.length, "walker"), `${moving} will move on the next tick.`];
  }
  const note = panel.note || (scene.methods[at] === "jump" ? jumpNote(stage, panel) : "");
  return [caption[0], `${caption[1]} ${note}`.trim()];
}

/** All that a panel shows on one cell. */
export function describeCell(stage, scene, panel, cell) {
  const linkWords = ({ to, cost, tag }) =>
    `${cost ? `link${tag ? ` “${tag}”` : ""} of cost ${cost}` : "fence"} to ${cellName(stage, to)}`;
  const heat = panel?.heat?.[cell];
  const facts = [
    markName(stage, markAt(stage, scene, cell)),
    ...MARKERS[scene.view].map((name) => scene[name] === cell && `the ${markerName(scene, name)}`),
    scene.view === "crowd" && scene.crowd.includes(cell) && "a walker",
    panel?.heat && (heat === null ? "no heat" : `heat ${heat}`),
    panel?.search?.visited.has(cell) && "visited",
    panel?.search?.frontier.has(cell) && "on the frontier",
    panel?.walked.includes(cell) && `step ${panel.walked.indexOf(cell)} of the route`,
    panel?.seen && (panel.seen.includes(cell) ? "seen" : "unseen"),
    panel?.line?.includes(cell) && "on the line",
    panel?.blocker === cell && "blocks sight",
    Object.values(panel?.differences ?? {}).some(({ cells }) => cells.includes(cell)) &&
      "the twins differ",
    ...stage.links
      .filter(({ from }) => from === cell)
      .slice(0, 4)
      .map(linkWords),
  ];
  return `${cellName(stage, cell)}: ${facts.filter(Boolean).join(", ")}`;
}

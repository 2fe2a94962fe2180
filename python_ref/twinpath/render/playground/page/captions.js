// What the page says under each picture: a headline, and the details.

import { placeOf } from "./cells.js";
import { cellName, markerName } from "./words.js";

const ENDINGS = {
  unreachable: "There is no route",
  start_blocked: "The start is blocked",
  goal_blocked: "The goal is blocked",
};

const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
const stepsOf = (cells) => counted(Math.max(cells.length - 1, 0), "step");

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

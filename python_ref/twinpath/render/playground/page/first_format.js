// Moves in the scenes of the first release, which saved rows and markers but not their stage.

import { Level } from "./levels.js";
import { forget, keysIn, recall } from "./shelf.js";

const PREFIX = "twinpath scene ";
const LESSON =
  "An earlier twinpath saved this without its name, legend or links. " +
  "To get those back, run twinpath play with the map and the options that it had then.";

/** A mark that is not built in means what it does on the map being served, or else floor. */
function guessedStage({ now, past, future }, { stages, built_in_marks }) {
  const { floors } = now;
  const rows = [now, ...past, ...future].flatMap((scene) => scene.floors.flat());
  const used = new Set(rows.join(""));
  const legend = [...used].filter((mark) => !Object.hasOwn(built_in_marks, mark)).sort();
  const marks = { ...built_in_marks };
  for (const mark of legend) marks[mark] = stages[0].marks[mark] ?? { cost: 1, opaque: false };
  const markLine = (mark) =>
    `mark ${mark} ${marks[mark].cost || "blocked"}${marks[mark].opaque ? " opaque" : ""}`;
  return {
    key: now.stage,
    is_guessed: true,
    name: "Unnamed map",
    file: "",
    lesson: LESSON,
    lesson_needs: [],
    width: floors[0][0].length,
    height: floors[0].length,
    layers: floors.length,
    diagonal_cost: 99,
    marks,
    legend,
    links: [],
    rule_lines: legend.map(markLine),
    link_lines: [],
    opening: { ...(past[0] ?? now), view: now.view },
  };
}

export async function moveInFirstFormat(levels, opening) {
  // Each tab also had a copy of its own, which may be the only one with its edits.
  for (const [order, area] of ["localStorage", "sessionStorage"].entries()) {
    for (const key of keysIn(area, PREFIX)) {
      const history = recall(area, key);
      if (!history?.now?.floors) continue;
      const twin = levels.all.find((level) => isSameScene(level, history.now));
      const level = twin ?? levels.add(new Level(guessedStage(history, opening), history));
      level.editedAt ||= order; // not known, but before any other edit
      if (await levels.save(level)) forget(area, key);
    }
  }
}

function isSameScene({ stage, history }, scene) {
  const text = (each) => JSON.stringify({ ...each, stage: null, view: null });
  return [stage.key, stage.fingerprint].includes(scene.stage) && text(history.now) === text(scene);
}

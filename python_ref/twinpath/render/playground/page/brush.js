// What a press and a drag do to the scene, whether by pointer or by keyboard.

import { MARKERS, PLAIN_FLOOR, markAt, painted } from "./cells.js";

export const MUD = "mud";
export const WALKER = "walker";
const MARKS = ["#", PLAIN_FLOOR, MUD, "~", "*"];

/** Marks first, and then what this view lets you place. */
export function brushesFor(stage, scene) {
  const own = stage.legend.filter((mark) => !MARKS.includes(mark));
  const walkers = scene.view === "crowd" ? [WALKER] : [];
  return [...MARKS, ...own, ...MARKERS[scene.view].toReversed(), ...walkers];
}

export function brushOf({ stage, scene, settings }) {
  return brushesFor(stage, scene).includes(settings.brush) ? settings.brush : MARKS[0];
}

/** The mark that a brush paints, if it paints one. */
export function markOf({ stage, settings }, brush) {
  if (brush === MUD) return String(settings.mud);
  return Object.hasOwn(stage.marks, brush) ? brush : null;
}

// A stroke is a function of the cells that it has just passed over.

export const carrying = (store, marker) => (cells) => store.edit({ [marker]: cells.at(-1) });

function placingWalkers(store, isAdding, most) {
  return (cells) => {
    const { stage, scene } = store;
    const isOpen = (cell) => stage.marks[markAt(stage, scene, cell)].cost > 0;
    const crowd = isAdding
      ? [...new Set([...scene.crowd, ...cells.filter(isOpen)])].slice(0, most)
      : scene.crowd.filter((cell) => !cells.includes(cell));
    if (crowd.length !== scene.crowd.length) store.edit({ crowd, home: undefined });
  };
}

/** A stroke that starts on what the brush would paint rubs that out, if it `mayErase`. */
export function strokeFrom(store, cell, mostWalkers, mayErase = true) {
  const brush = brushOf(store);
  if (brush === WALKER) {
    return placingWalkers(store, !(mayErase && store.scene.crowd.includes(cell)), mostWalkers);
  }
  const own = markOf(store, brush);
  if (own === null) return carrying(store, brush);
  const mark = mayErase && markAt(store.stage, store.scene, cell) === own ? PLAIN_FLOOR : own;
  return (cells) => {
    // A line of wall that is drawn past a marker should not bury it.
    const markers = MARKERS[store.scene.view].map((name) => store.scene[name]);
    const isSpared = (each) => !store.stage.marks[mark].cost && markers.includes(each);
    const touched = cells.filter((each) => !isSpared(each));
    store.edit({ floors: painted(store.stage, store.scene, touched, mark) });
  };
}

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

function painting(store, mark) {
  return (cells) => {
    const { stage, scene } = store;
    // A line of wall that is drawn past a marker should not bury it.
    const markers = MARKERS[scene.view].map((name) => scene[name]);
    const isSpared = (cell) => !stage.marks[mark].cost && markers.includes(cell);
    const touched = cells.filter((cell) => !isSpared(cell));
    store.edit({ floors: painted(stage, scene, touched, mark) });
  };
}

function erasing(store, mark) {
  const paintFloor = painting(store, PLAIN_FLOOR);
  const hasMark = (cell) => markAt(store.stage, store.scene, cell) === mark;
  return (cells) => paintFloor(cells.filter(hasMark));
}

/** A stroke that starts on what the brush would paint rubs out only that, if it `mayErase`. */
export function strokeFrom(store, cell, mostWalkers, mayErase = true) {
  const brush = brushOf(store);
  if (brush === WALKER) {
    return placingWalkers(store, !(mayErase && store.scene.crowd.includes(cell)), mostWalkers);
  }
  const own = markOf(store, brush);
  if (own === null) return carrying(store, brush);
  const isErasing = mayErase && markAt(store.stage, store.scene, cell) === own;
  return isErasing ? erasing(store, own) : painting(store, own);
}

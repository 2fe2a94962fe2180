// How tall a map may be.

import { byId } from "./dom.js";

const LEAST_HEIGHT = 190;
const SHARE_WHEN_SCROLLING = 0.6;
const MARGINS = 10;

/** What is left of the first screen, with the caption and the Play button in sight. */
export function roomDown() {
  const top = byId("map-0").parentElement.getBoundingClientRect().top + scrollY;
  // Not the caption's own height, or a longer one would resize the map during a drag.
  const caption = parseFloat(getComputedStyle(document.querySelector("figcaption")).minHeight);
  const player = byId("search-player").offsetHeight + byId("crowd-player").offsetHeight;
  const left = innerHeight - top - caption - player - MARGINS;
  return left >= LEAST_HEIGHT ? left : Math.max(innerHeight * SHARE_WHEN_SCROLLING, LEAST_HEIGHT);
}

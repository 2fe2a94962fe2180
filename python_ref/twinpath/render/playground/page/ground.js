// Draws the map itself: its marks, links and fences.

import { placeOf } from "./cells.js";
import { PLUM, RUST, WHITE, mixed } from "./pen.js";

const FLOOR = [253, 252, 248];
const WALL = [58, 61, 72];
const WATER = [150, 200, 230];
const FOG = [205, 202, 214];
const [LIGHT_MUD, DEEP_MUD] = [
  [238, 222, 188],
  [186, 146, 94],
];
const SMALLEST_HEXAGON = 11;
const SMALLEST_PATTERN = 5;
const SMALLEST_LABEL = 13;

const WAVE = [
  [-0.32, 0.08],
  [-0.16, -0.08],
  [0, 0.08],
  [0.16, -0.08],
  [0.32, 0.08],
];
const SLASH = [
  [-0.3, 0.3],
  [0.3, -0.3],
];
const CORNER_SLASH = [
  [0.12, 0.42],
  [0.42, 0.12],
];

function colourOf({ cost, opaque }) {
  if (!cost) return opaque ? WALL : WATER;
  const ground = cost > 1 ? mixed(LIGHT_MUD, DEEP_MUD, Math.min((cost - 2) / 7, 1)) : FLOOR;
  return opaque ? mixed(ground, FOG, cost > 1 ? 0.5 : 1) : ground;
}

const small = new OffscreenCanvas(1, 1);

// One pixel a cell, stretched. Hexagons that are too small to tell are laid like bricks.
function fillAsImage({ context, geometry, size }, colours) {
  const { stage, isHex, rowHeight } = geometry;
  const each = isHex ? 2 : 1;
  const image = new ImageData(stage.width * each + each - 1, stage.height);
  const { data, width } = image;
  colours.forEach((colour, at) => {
    const y = Math.floor(at / stage.width);
    const first = y * width + (at % stage.width) * each + (isHex ? y % 2 : 0);
    for (let byte = first * 4; byte < (first + each) * 4; byte += 4) {
      data[byte] = colour[0];
      data[byte + 1] = colour[1];
      data[byte + 2] = colour[2];
      data[byte + 3] = 255;
    }
  });
  if (small.width !== image.width || small.height !== image.height) {
    [small.width, small.height] = [image.width, image.height];
  }
  small.getContext("2d").putImageData(image, 0, 0);
  context.imageSmoothingEnabled = size < 1;
  const top = isHex ? (geometry.height - stage.height * rowHeight) / 2 : 0;
  context.drawImage(small, 0, top, (image.width * size) / each, stage.height * rowHeight);
}

function fillCells(pen, colours) {
  const { geometry, size } = pen;
  const stroke = "#23262f1c";
  if (geometry.isHex && size >= SMALLEST_HEXAGON) {
    colours.forEach((colour, at) => {
      const style = { fill: `rgb(${colour.map(Math.round)})`, stroke };
      pen.shape(style, (context) => geometry.outline(context, geometry.first + at));
    });
    return;
  }
  fillAsImage(pen, colours);
  if (geometry.isHex || size < 7) return;
  pen.context.fillStyle = stroke;
  for (let x = size; x < geometry.width; x += size) pen.context.fillRect(x, 0, 1, geometry.height);
  for (let y = size; y < geometry.height; y += size) pen.context.fillRect(0, y, geometry.width, 1);
}

function drawPattern(pen, mark, cells, isCrowded) {
  const {
    size,
    geometry: { stage },
  } = pen;
  const { cost, opaque } = stage.marks[mark];
  const isOwn = stage.legend.includes(mark);
  const width = Math.max(1, size / 16);
  if (!cost && !opaque && !(isOwn && size >= SMALLEST_LABEL)) {
    pen.figures(cells, WAVE, size, { stroke: "#1d5f8f", width });
  }
  if (cost && opaque) {
    const stroke = "#55506b";
    pen.dots(cells, size * 0.38, { stroke, width, dash: [0.1, Math.max(2.5, size / 6)] });
  }
  if (!(cost > 1 || isOwn)) return;
  if (isCrowded && cost > 1) {
    pen.outlines(cells, { fill: "#6b4a1626", stroke: "#6b4a16", width: Math.min(size / 16, 1.5) });
  }
  if (size >= SMALLEST_LABEL && !(isCrowded && cost)) {
    pen.font(Math.max(9, size * 0.46), !cost && opaque ? WHITE : "#45300e");
    for (const cell of cells) pen.write(cell, mark);
  } else if (isCrowded && size >= 28) {
    pen.font(size * 0.27, "#45300e", 700);
    for (const cell of cells)
      pen.write(cell, isOwn ? mark : `×${cost}`, pen.geometry.isHex ? 0 : 0.22, 0.34);
  } else if (cost > 1) {
    pen.figures(cells, isCrowded ? CORNER_SLASH : SLASH, size, { stroke: "#6b4a16", width });
  }
}

/**
 * `marks` holds the layer's rows, joined. `tint` may change a cell's colour, and `isCrowded` says
 * that heat takes the place of their colours, and that its numbers need their middles.
 */
export function drawGround(pen, marks, tint = null, isCrowded = false) {
  const { stage, first } = pen.geometry;
  const kinds = new Map();
  const colours = Array.from(marks, (mark, at) => {
    if (!kinds.has(mark)) kinds.set(mark, { colour: colourOf(stage.marks[mark]), cells: [] });
    const { colour, cells } = kinds.get(mark);
    cells.push(first + at);
    return tint ? tint(first + at, colour) : colour;
  });
  fillCells(pen, colours);
  if (pen.size < SMALLEST_PATTERN) return;
  for (const [mark, { cells }] of kinds) drawPattern(pen, mark, cells, isCrowded);
}

// A bar on the side from which the step is forbidden. Two make a fence that holds both ways.
function drawFence(pen, [x, y], [dx, dy]) {
  if (Math.hypot(dx, dy) > pen.size * 1.5) return;
  const [midX, midY] = [x + dx * 0.42, y + dy * 0.42];
  const style = { stroke: RUST, width: Math.max(1.5, pen.size / 9), cap: "butt" };
  const half = pen.geometry.isHex || (dx && dy) ? 0.27 : 0.5;
  pen.shape(style, (context) => {
    context.moveTo(midX - dy * half, midY + dx * half);
    context.lineTo(midX + dy * half, midY - dx * half);
  });
}

function drawArc(pen, [x, y], [dx, dy]) {
  const [bendX, bendY] = [x + dx / 2 + dy / 4, y + dy / 2 - dx / 4];
  pen.shape({ stroke: PLUM, width: Math.max(1, pen.size / 18) }, (context) => {
    context.moveTo(x, y);
    context.quadraticCurveTo(bendX, bendY, x + dx, y + dy);
  });
  const angle = Math.atan2(y + dy - bendY, x + dx - bendX);
  pen.arrowhead(x + dx, y + dy, angle, Math.max(5, pen.size * 0.32), PLUM);
}

/** A triangle that points to a higher or a lower layer. It is hollow where a link only arrives. */
export function drawStairs(pen, cell, isUp, isExit) {
  // In a corner, so that it hides no number: up on the left, and down on the right.
  const corners = isUp
    ? [
        [-0.27, -0.48],
        [-0.06, -0.14],
        [-0.48, -0.14],
      ]
    : [
        [0.27, -0.14],
        [0.48, -0.48],
        [0.06, -0.48],
      ];
  const style = { fill: isExit ? PLUM : "#fff8", stroke: PLUM, width: 1.5 };
  pen.figures([cell], corners, Math.max(pen.size, 22), style);
}

export function drawLinks(pen) {
  const { geometry } = pen;
  for (const { from, to, cost } of geometry.stage.links) {
    if (geometry.shows(from) && geometry.shows(to)) {
      const [a, b] = [geometry.centre(from), geometry.centre(to)];
      (cost ? drawArc : drawFence)(pen, a, [b[0] - a[0], b[1] - a[1]]);
    } else if (cost && (geometry.shows(from) || geometry.shows(to))) {
      const [here, there] = geometry.shows(from) ? [from, to] : [to, from];
      drawStairs(pen, here, placeOf(geometry.stage, there).z > geometry.layer, here === from);
    }
  }
}

// Where one layer's cells lie on a canvas, in CSS pixels.

import { cellAt, placeOf } from "./cells.js";

const ROW = Math.sqrt(3) / 2;
const CORNER = 1 / Math.sqrt(3);
const HEX_CORNERS = [
  [0, -1],
  [0.5, -0.5],
  [0.5, 0.5],
  [0, 1],
  [-0.5, 0.5],
  [-0.5, -0.5],
];
const LARGEST_CELL = 46;
const LONGEST_CANVAS = 4096;

const extent = ({ width, height }, isHex) =>
  isHex ? [width + 0.5, 2 * CORNER + (height - 1) * ROW] : [width, height];

/** The width of a cell, for a map that has to fit this room before it is zoomed. */
export function cellSize(stage, isHex, roomAcross, roomDown, zoom) {
  const [across, down] = extent(stage, isHex);
  const fitting = Math.min(roomAcross / across, roomDown / down, LARGEST_CELL);
  const size = Math.min(fitting * zoom, LONGEST_CANVAS / Math.max(across, down));
  return size >= 4 ? Math.floor(size) : size;
}

export class Geometry {
  constructor(stage, isHex, layer, size) {
    Object.assign(this, { stage, isHex, layer, size });
    [this.width, this.height] = extent(stage, isHex).map((cells) => Math.ceil(cells * size));
    this.first = cellAt(stage, 0, 0, layer);
    this.count = stage.width * stage.height;
    this.rowHeight = isHex ? ROW * size : size;
  }

  shows(cell) {
    return cell !== null && cell >= this.first && cell < this.first + this.count;
  }

  centre(cell) {
    const { x, y } = placeOf(this.stage, cell);
    const [across, down] = this.isHex
      ? [x + 0.5 + (y % 2) / 2, CORNER + y * ROW]
      : [x + 0.5, y + 0.5];
    return [across * this.size, down * this.size];
  }

  /** A cell's centre, moved in until something of this radius fits on the canvas. */
  centreWithRoom(cell, radius) {
    const inside = (value, length) => Math.min(Math.max(value, radius), length - radius);
    const [x, y] = this.centre(cell);
    return [inside(x, this.width), inside(y, this.height)];
  }

  /** The cell nearest a point, which may be off the canvas. */
  nearest(across, down) {
    const within = (value, count) => Math.min(Math.max(Math.floor(value), 0), count - 1);
    const inRow = (row) => {
      const y = within(row, this.stage.height);
      const shift = this.isHex ? (y % 2) / 2 : 0;
      return cellAt(
        this.stage,
        within(across / this.size - shift, this.stage.width),
        y,
        this.layer,
      );
    };
    if (!this.isHex) return inRow(down / this.size);
    const row = (down / this.size - CORNER) / ROW;
    const [upper, lower] = [inRow(row), inRow(row + 1)];
    return this.gap(upper, across, down) < this.gap(lower, across, down) ? upper : lower;
  }

  gap(cell, across, down) {
    const [x, y] = this.centre(cell);
    return Math.hypot(x - across, y - down);
  }

  /** Adds a cell's outline to the path that is being drawn. */
  outline(context, cell) {
    const [x, y] = this.centre(cell);
    const { size } = this;
    if (!this.isHex) return context.rect(x - size / 2, y - size / 2, size, size);
    context.moveTo(x, y - CORNER * size);
    for (const [across, down] of [...HEX_CORNERS.slice(1), HEX_CORNERS[0]]) {
      context.lineTo(x + across * size, y + down * CORNER * size);
    }
  }
}

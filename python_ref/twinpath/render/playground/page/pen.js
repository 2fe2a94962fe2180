// The colours, and the strokes from which every picture is made.
//
// Each colour comes with a shape, a pattern or a number.

export const INK = "#23262f";
export const WHITE = "#fff";
export const ROUTE = "#a3125f";
export const BLUE = "#0b5cad";
export const RUST = "#b3380b";
export const PLUM = "#6b2fa0";
export const TEAL = "#00565c";
export const AMBER = "#f7b93e";

export const mixed = (a, b, share) => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

export class Pen {
  /** Clears the canvas, and gives it the geometry's size. */
  constructor(canvas, geometry) {
    const [width, height] = [geometry.width, geometry.height];
    const ratio = Math.min(devicePixelRatio, Math.max(1, 4096 / Math.max(width, height)));
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, pixels);
    }
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this, { geometry, size: geometry.size, context: canvas.getContext("2d") });
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.context.clearRect(0, 0, width, height);
    Object.assign(this.context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** `trace` adds to one path, which is then filled, stroked or both. */
  shape({ fill, stroke, width = 1, dash = [], cap = "round" }, trace) {
    const { context } = this;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineCap: cap });
      context.setLineDash(dash);
      context.stroke();
    }
  }

  /** The same figure on each of these cells that is on show. `trace` gets its centre. */
  onCells(cells, style, trace) {
    // A canvas is slow to draw one path of very many parts.
    const shown = cells.filter((cell) => this.geometry.shows(cell));
    for (let at = 0; at < shown.length; at += 64) {
      this.shape(style, (context) => {
        for (const cell of shown.slice(at, at + 64)) {
          trace(context, ...this.geometry.centre(cell), cell);
        }
      });
    }
  }

  dots(cells, radius, style) {
    this.onCells(cells, style, (context, x, y) => {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    });
  }

  /** Corners are in units of `scale`, from each cell's centre. */
  figures(cells, corners, scale, style) {
    this.onCells(cells, style, (context, x, y) => {
      context.moveTo(x + corners[0][0] * scale, y + corners[0][1] * scale);
      for (const [across, down] of corners.slice(1)) {
        context.lineTo(x + across * scale, y + down * scale);
      }
      if (style.fill) context.closePath();
    });
  }

  crosses(cells, reach, style) {
    this.figures(
      cells,
      [
        [-1, -1],
        [1, 1],
        [0, 0],
        [1, -1],
        [-1, 1],
      ],
      reach,
      style,
    );
  }

  outlines(cells, style) {
    this.onCells(cells, style, (context, x, y, cell) => this.geometry.outline(context, cell));
  }

  /** A line through cells, which breaks where they leave the layer. */
  line(cells, style) {
    this.shape(style, (context) => {
      let isDown = false;
      for (const cell of cells) {
        const isShown = this.geometry.shows(cell);
        if (isShown) context[isDown ? "lineTo" : "moveTo"](...this.geometry.centre(cell));
        isDown = isShown;
      }
    });
  }

  /** The head of an arrow with its tip at (x, y), pointing at an angle. */
  arrowhead(x, y, angle, length, fill) {
    this.shape({ fill }, (context) => {
      context.moveTo(x, y);
      for (const turn of [-0.5, 0.5]) {
        context.lineTo(x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn));
      }
    });
  }

  font(pixels, colour, weight = 500) {
    const font = `${weight} ${pixels}px system-ui, sans-serif`;
    Object.assign(this.context, { font, fillStyle: colour });
  }

  write(cell, text, across = 0, down = 0) {
    const [x, y] = this.geometry.centre(cell);
    this.context.fillText(text, x + across * this.size, y + down * this.size + 0.5);
  }
}

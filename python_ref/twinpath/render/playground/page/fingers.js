// Two fingers on the maps move them, where one paints.

const ofPanels = (event) => event.pointerType === "touch" && event.target.closest("#panels");

export class Fingers {
  /** From the second finger's landing until the last has lifted. */
  isPanning = false;
  onSecondFinger = (event) => {};
  #points = new Map();
  #frame = null;
  #carried = [0, 0];

  constructor() {
    // Captured, so that a board already knows of a pan when it hears of the same event.
    const on = (name, handle) => addEventListener(name, handle, { capture: true });
    on("pointerdown", (event) => this.#land(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#lift(event));
    on("pointercancel", (event) => this.#lift(event));
  }

  #land(event) {
    if (!ofPanels(event)) return;
    if (!this.#points.size) this.#frame = null;
    this.#frame ??= event.target.closest(".frame");
    this.#points.set(event.pointerId, [event.clientX, event.clientY]);
    if (this.#points.size < 2) return;
    this.isPanning = true;
    this.onSecondFinger(event);
  }

  #move(event) {
    const last = this.#points.get(event.pointerId);
    if (!last) return;
    this.#points.set(event.pointerId, [event.clientX, event.clientY]);
    if (!this.isPanning || !this.#frame) return;
    const across = (last[0] - event.clientX) / this.#points.size;
    const down = (last[1] - event.clientY) / this.#points.size;
    const isZoomed = this.#frame.classList.contains("zoomed");
    this.#scroll(isZoomed ? this.#frame : window, across, down);
  }

  /** A browser scrolls by whole pixels, so the rest is carried, or a slow pan would stick. */
  #scroll(target, across, down) {
    const wanted = [across + this.#carried[0], down + this.#carried[1]];
    const whole = wanted.map(Math.trunc);
    this.#carried = [wanted[0] - whole[0], wanted[1] - whole[1]];
    target.scrollBy(...whole);
  }

  #lift(event) {
    this.#points.delete(event.pointerId);
    if (!this.#points.size) this.isPanning = false;
  }
}

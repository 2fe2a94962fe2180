// Fields for whole numbers. Whatever is typed, the number in use is the one on show.

import { byId } from "./dom.js";

const inUse = new WeakMap();

function nearestAllowed(input) {
  const whole = Math.round(input.valueAsNumber);
  return Math.min(Math.max(whole, Number(input.min)), Number(input.max));
}

export function onNumber(id, use) {
  const input = byId(id);
  const showInUse = () => {
    input.value = inUse.get(input);
  };
  input.addEventListener("input", () => {
    if (Number.isNaN(input.valueAsNumber)) return;
    inUse.set(input, nearestAllowed(input));
    if (input.validity.rangeOverflow) showInUse();
    use(inUse.get(input));
  });
  input.addEventListener("change", showInUse);
  input.addEventListener("blur", showInUse);
  // A finger can paint without taking the focus from the field.
  byId("panels").addEventListener("pointerdown", showInUse);
}

/** Only when the value has changed, so that what is half typed is left alone. */
export function showNumber(id, value) {
  const input = byId(id);
  if (inUse.get(input) === value) return;
  inUse.set(input, value);
  input.value = value;
}

// Small helpers for the page's elements. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A live region speaks whenever it is written to, so leave it alone if nothing is new. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const filledFrom = new WeakMap();

/** Replaces the children only when `basis` has changed, so that focus and speed are kept. */
export function fill(target, basis, makeChildren) {
  const text = JSON.stringify(basis);
  if (filledFrom.get(target) === text) return;
  filledFrom.set(target, text);
  target.replaceChildren(...target.querySelectorAll(":scope > legend"), ...makeChildren());
}

/** Each choice is a value and its words. `icon` may give a picture for a value. */
export function showRadios(fieldset, choices, chosen, icon = () => "") {
  const radio = ([value, words]) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: fieldset.id, value }),
      element("span", {}, icon(value), words),
    );
  fill(fieldset, choices, () => choices.map(radio));
  for (const input of fieldset.elements) input.checked = input.value === chosen;
}

export function showOptions(select, choices, chosen) {
  fill(select, choices, () => choices.map(([value, words]) => element("option", { value }, words)));
  select.value = chosen;
}

/** Not `disabled`, which would throw the keyboard's focus away. */
export function setUsable(button, isUsable) {
  button.setAttribute("aria-disabled", String(!isUsable));
}

// The list of saved levels, and the notices of edits that are not on show or not saved.

import { byId, element, fill, setText } from "./dom.js";
import { downloadScene } from "./download.js";
import { MOVES } from "./words.js";

function button(words, onclick) {
  return element("button", { onclick }, words);
}

function details({ stage, history, editedAt, wasRefused }) {
  const isDated = editedAt > 1;
  const when = new Date(editedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const facts = [
    wasRefused && "NOT SAVED",
    isDated && `edited ${when}`,
    `${stage.width}×${stage.height}`,
    MOVES[history.now.moves],
    stage.file,
  ];
  return facts.filter(Boolean).join(" · ");
}

function row(store, level) {
  const { name } = level.stage;
  const open = () => {
    store.open(level);
    byId("saved").close();
  };
  const download = () => setText(byId("saved-done"), downloadScene(level.stage, level.history.now));
  const remove = () => {
    if (confirm(`Delete your edits to ${name}? This cannot be undone.`)) store.levels.remove(level);
  };
  const title = element("b", {}, level === store.level ? `${name} (on show)` : name);
  const buttons = [button("Open", open), button("Download", download), button("Delete", remove)];
  return element(
    "li",
    {},
    element("p", {}, title, element("span", {}, details(level))),
    element("div", { className: "group" }, ...buttons),
  );
}

/** The same name may be another folder's file, an earlier text of it, or other moves. */
function otherVersions({ levels, level, stage }) {
  const isAlike = (other) =>
    other.is_guessed
      ? other.width === stage.width && other.height === stage.height
      : other.name === stage.name;
  return levels.edited.filter((other) => other !== level && isAlike(other.stage));
}

function showList(store) {
  const levels = store.levels.edited;
  const basis = levels.map((level) => [level.id, level.wasRefused, level === store.level]);
  byId("none-saved").hidden = levels.length > 0;
  fill(byId("saved-list"), basis, () => levels.map((level) => row(store, level)));
}

export function showSaved(store) {
  if (store.isInGesture) return; // a notice would move the map under the pointer
  const refused = store.levels.edited.filter((level) => level.wasRefused);
  byId("unsaved").hidden = !refused.length;
  setText(byId("unsaved-names"), refused.map((level) => level.stage.name).join(", "));
  const { length } = otherVersions(store);
  const versions = length === 1 ? "another version" : `${length} other versions`;
  byId("others").hidden = !length;
  setText(byId("others-text"), `You have saved edits to ${versions} of ${store.stage.name}.`);
  if (byId("saved").open) showList(store);
}

export function connectSaved(store) {
  const { levels } = store;
  const openList = () => {
    setText(byId("saved-done"), "");
    showList(store);
    byId("saved").showModal();
  };
  for (const opener of document.querySelectorAll(".opens-saved")) opener.onclick = openList;
  byId("close-saved").onclick = () => byId("saved").close();
  byId("open-other").onclick = () => store.open(otherVersions(store)[0]);
  byId("download-unsaved").onclick = () => {
    for (const { stage, history, wasRefused } of levels.edited) {
      if (wasRefused) downloadScene(stage, history.now);
    }
  };
  setText(byId("address"), location.host);
  addEventListener("pagehide", () => store.save());
  addEventListener("beforeunload", (event) => {
    if (levels.all.some((level) => level.wasRefused)) event.preventDefault();
  });
}

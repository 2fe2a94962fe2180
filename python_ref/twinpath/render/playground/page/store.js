// The scene, its history and the page's own settings, all kept in the browser.
//
// A scene is never changed in place, so two scenes are the same if they are one object.

const LONGEST_HISTORY = 200;
const KEPT_CHARACTERS = 500_000;
const SAVE_DELAY = 300;
const USUAL_SETTINGS = { brush: "#", mud: 3, zoom: 1, language: "lua", layer: null, step: null };

// A tab's own copy comes first, so that two tabs do not swap scenes when they reload.
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  const text = JSON.stringify(value);
  const isKeptIn = (storage) => {
    try {
      window[storage].setItem(key, text);
      return true;
    } catch {
      return false;
    }
  };
  isKeptIn("localStorage");
  return isKeptIn("sessionStorage");
}

export class Store {
  #histories = new Map();
  #unsaved = new Set();
  #timer = null;
  #isInGesture = false;
  #isGestureNoted = false;
  isKept = true;
  onChange = () => {};

  constructor(stages) {
    this.stages = stages;
    this.settingsKey = `twinpath settings ${stages[0].key}`;
    this.settings = { ...USUAL_SETTINGS, ...recall(this.settingsKey) };
    addEventListener("pagehide", () => this.#save());
  }

  get stage() {
    return this.stages.find((stage) => stage.key === this.settings.stage) ?? this.stages[0];
  }

  get history() {
    const { key, opening } = this.stage;
    if (!this.#histories.has(key)) {
      const kept = recall(`twinpath scene ${key}`);
      const isOurs = kept?.now?.stage === key;
      this.#histories.set(key, isOurs ? kept : { now: opening, past: [], future: [] });
    }
    return this.#histories.get(key);
  }

  get scene() {
    return this.history.now;
  }

  /** The layer on show: the start's, until another is chosen. */
  get layer() {
    const { width, height } = this.stage;
    return this.settings.layer ?? Math.floor(this.stage.opening.start / (width * height));
  }

  get isInGesture() {
    return this.#isInGesture;
  }

  set(settings) {
    Object.assign(this.settings, settings);
    this.#changed();
  }

  open(stageKey) {
    this.set({ stage: stageKey, layer: null, step: null });
  }

  /** All the edits from here to `endGesture` are undone together. */
  beginGesture() {
    [this.#isInGesture, this.#isGestureNoted] = [true, false];
  }

  endGesture() {
    this.#isInGesture = false;
  }

  edit(changes) {
    const { history } = this;
    if (Object.keys(changes).every((name) => changes[name] === history.now[name])) return;
    if (!(this.#isInGesture && this.#isGestureNoted)) {
      history.past = [...history.past, history.now].slice(-LONGEST_HISTORY);
      history.future = [];
    }
    this.#isGestureNoted = true;
    this.drift(changes);
  }

  /** A change that is not worth an undo of its own, such as a tick of the crowd. */
  drift(changes) {
    this.#become({ ...this.scene, ...changes });
  }

  reset() {
    this.edit({ home: undefined, ...this.stage.opening });
  }

  undo() {
    this.#travel(this.history.past, this.history.future);
  }

  redo() {
    this.#travel(this.history.future, this.history.past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.scene);
    this.#isGestureNoted = false;
    this.#become(from.pop());
  }

  #become(scene) {
    this.history.now = scene;
    this.#unsaved.add(scene.stage);
    this.#changed();
  }

  #changed() {
    this.#timer ??= setTimeout(() => this.#save(), SAVE_DELAY);
    this.onChange();
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    let isKept = remember(this.settingsKey, this.settings);
    for (const key of this.#unsaved) {
      const { now, past, future } = this.#histories.get(key);
      const room = Math.floor(KEPT_CHARACTERS / JSON.stringify(now).length / 2);
      const keep = (count) => {
        const latest = (scenes) => scenes.slice(Math.max(scenes.length - count, 0));
        return remember(`twinpath scene ${key}`, {
          now,
          past: latest(past),
          future: latest(future),
        });
      };
      if (keep(room) || keep(0)) this.#unsaved.delete(key);
      else isKept = false;
    }
    if (isKept === this.isKept) return;
    this.isKept = isKept;
    this.onChange();
  }
}

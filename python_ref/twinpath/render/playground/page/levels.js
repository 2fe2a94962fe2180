// A level is a stage with its edits. It holds all that it needs, so it outlives its map's file.

import { Shelf, newId } from "./shelf.js";

/** Of undo history, in a saved level. Every save writes them all, so more would slow a stroke. */
const KEPT_CHARACTERS = 1_000_000;

function trimmed({ now, past, future }) {
  const room = Math.floor(KEPT_CHARACTERS / JSON.stringify(now).length / 2);
  const latest = (scenes) => scenes.slice(Math.max(scenes.length - room, 0));
  return { now, past: latest(past), future: latest(future) };
}

export class Level {
  /** Of its latest save, whether or not that was kept. Null until the first. */
  id = null;
  /** The records that its next save takes the place of. */
  heldIds = [];
  editedAt = 0;
  hasChanged = false;
  wasRefused = false;

  constructor(stage, history = { now: stage.opening, past: [], future: [] }) {
    Object.assign(this, { stage, history });
  }

  get isUntouched() {
    return this.id === null && !this.hasChanged;
  }

  become({ id, stage, history, editedAt }) {
    if (stage.key !== this.stage.key) this.stage = stage;
    Object.assign(this, { id, heldIds: [id], history, editedAt });
    return this;
  }

  moveTo(stage) {
    const moved = (scene) => ({ ...scene, stage: stage.key });
    const { now, past, future } = this.history;
    this.history = { now: moved(now), past: past.map(moved), future: future.map(moved) };
    this.stage = stage;
  }
}

const levelFrom = (record) => new Level(record.stage).become(record);

/** Every level that this browser has, kept in step with its other tabs. */
export class Levels {
  all = [];
  onChange = () => {};
  #shelf = new Shelf();

  async load() {
    const records = await this.#shelf.open();
    this.all = records.map(levelFrom);
    this.#shelf.onNews = (removed, record) => this.#follow(removed, record);
  }

  /** The latest first. */
  get edited() {
    return this.all.filter((level) => !level.isUntouched).sort((a, b) => b.editedAt - a.editedAt);
  }

  /** The stage's latest level, or else the stage as it opens. */
  of(stage) {
    const found = [...this.edited, ...this.all].find((level) => level.stage.key === stage.key);
    return found ?? this.add(new Level(stage));
  }

  add(level) {
    this.all.push(level);
    return level;
  }

  /** Gives the levels of these stages the server's description of them. */
  match(stages) {
    for (const level of this.all) {
      const { key, is_guessed } = level.stage;
      const served = stages.find((stage) => key === (is_guessed ? stage.fingerprint : stage.key));
      if (!served) continue;
      level.moveTo(served);
      if (is_guessed) this.save(level);
    }
  }

  /** Returns whether it was kept. */
  async save(level) {
    const [id, replaced] = [newId(), level.heldIds];
    const { stage, history, editedAt } = level;
    Object.assign(level, { id, heldIds: [...replaced, id], hasChanged: false });
    const record = { id, stage, history: trimmed(history), editedAt };
    const isKept = await this.#shelf.save(record, replaced);
    const gone = isKept ? replaced : [id];
    level.heldIds = level.heldIds.filter((held) => !gone.includes(held));
    const isRefused = !isKept;
    if (level.id === id && level.wasRefused !== isRefused) {
      level.wasRefused = isRefused;
      this.onChange();
    }
    return isKept;
  }

  saveChanged() {
    for (const level of this.all) {
      if (level.hasChanged) this.save(level);
    }
  }

  async remove(level) {
    this.all = this.all.filter((each) => each !== level);
    this.onChange();
    await this.#shelf.remove(level.heldIds);
    for (const each of this.all) {
      if (each.wasRefused) this.save(each); // there may be room now
    }
  }

  /** A level with edits that the other tab has not seen stays, beside that tab's version. */
  #follow(removed, record) {
    const isSuperseded = (level) =>
      level.isUntouched
        ? level.stage.key === record?.stage.key
        : !level.hasChanged && removed.includes(level.id);
    const earlier = this.all.find(isSuperseded);
    if (!record) this.all = this.all.filter((level) => level !== earlier);
    else if (earlier) earlier.become(record);
    else if (!this.all.some((level) => level.id === record.id)) this.add(levelFrom(record));
    this.onChange();
  }
}

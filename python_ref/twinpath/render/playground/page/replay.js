// A search as it stood after some number of steps, from the events that steps.lua lists.

/** A step is one cell taken from the frontier. */
export const stepCount = (events) => events.reduce((count, event) => count + (event > 0), 0);

export function replay(events, steps) {
  const visited = new Set();
  const frontier = new Set(events.length ? [events[0] - 1] : []);
  const parents = new Map();
  let current = null;
  for (const event of events) {
    const cell = Math.abs(event) - 1;
    if (event < 0) {
      frontier.add(cell);
      parents.set(cell, current);
    } else if (visited.size < steps) {
      frontier.delete(cell);
      visited.add(cell);
      current = cell;
    } else {
      return { visited, frontier, parents, current, isOver: false };
    }
  }
  return { visited, frontier, parents, current: null, isOver: true };
}

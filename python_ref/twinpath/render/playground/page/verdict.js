// Says whether the Python twin agreed, or why that is not known.

import { byId, element, fill, setText } from "./dom.js";

function standing({ answer, isCurrent }) {
  if (!isCurrent) return { state: "waiting", words: "Checking…" };
  const problem = answer.problem ?? answer.verdict?.problem;
  if (problem) {
    const words = answer.problem ? problem.title : "Python gave no verdict";
    return { state: "failed", sign: "✕ ", words, title: problem.title, lines: [problem.message] };
  }
  if (!answer.verdict) return { state: "waiting", words: "Checking…" };
  const lines = Object.values(answer.verdict.differences).flatMap((each) => each.lines);
  if (lines.length) {
    const title = "Where the Lua and the Python differ";
    return { state: "differed", sign: "≠ ", words: "The Python twin differs", title, lines };
  }
  if (!answer.verdict.compared) return { state: "empty", words: "Nothing to compare" };
  return { state: "agreed", sign: "✓ ", words: "The Python twin agrees" };
}

export function showProblem(title, lines) {
  const box = byId("problem");
  box.hidden = !title;
  setText(box.querySelector("h2"), title ?? "");
  fill(box.querySelector("ul"), lines, () => lines.map((line) => element("li", {}, line)));
}

/** Returns the verdict as sentences, or null while it is awaited. */
export function showVerdict(client) {
  const { state, sign = "", words, title, lines = [] } = standing(client);
  byId("verdict").dataset.verdict = state;
  setText(byId("verdict"), sign + words);
  // The last problem stays up meanwhile, or it would flash on and off all through a drag.
  byId("problem").classList.toggle("stale", state === "waiting");
  if (state === "waiting") return null;
  showProblem(title, lines);
  return [`${words}.`, ...lines.slice(0, 1)].join(" ");
}

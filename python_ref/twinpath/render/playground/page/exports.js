// The scene as code to copy, and as a map to download.

import { ask, problemOf } from "./client.js";
import { byId, element, setText, showRadios } from "./dom.js";

const LANGUAGES = { lua: "Lua", python: "Python" };
const NOTICE_TIME = 4000;

export function showCode({ settings }, { answer }) {
  const code = answer?.code?.[settings.language];
  showRadios(byId("languages"), Object.entries(LANGUAGES), settings.language);
  setText(byId("code-calls"), code?.calls ?? "");
  setText(byId("code-head"), byId("head").open ? (code?.head ?? "") : "");
}

function download(text, mapName) {
  const stem = mapName
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const name = `${stem.toLowerCase() || "map"}.txt`;
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), NOTICE_TIME);
  return `Downloaded ${name}.`;
}

export function connectExports(store, client) {
  let timer = null;
  // The answer on show may be for an earlier scene, if the Lua is slow.
  const onExport = (id, deliver) => {
    byId(id).onclick = async () => {
      const { answer } = client;
      const isFresh = answer?.code && answer.scene === store.scene;
      const done = async () => deliver(isFresh ? answer : await ask("exports", store.scene));
      setText(byId("done"), await done().catch((error) => `Failed: ${problemOf(error).message}`));
      clearTimeout(timer);
      timer = setTimeout(() => setText(byId("done"), ""), NOTICE_TIME);
    };
  };
  for (const [language, name] of Object.entries(LANGUAGES)) {
    onExport(`copy-${language}`, async ({ code }) => {
      store.set({ language });
      await navigator.clipboard.writeText(`${code[language].head}\n${code[language].calls}`);
      return `Copied as ${name}.`;
    });
  }
  onExport("download", ({ text }) => download(text, store.stage.name));
  byId("languages").onchange = (event) => store.set({ language: event.target.value });
  byId("head").ontoggle = () => showCode(store, client);
}

// The scene as code to copy, and as files to download.

import { problemOf } from "./client.js";
import { byId, setText, showRadios } from "./dom.js";
import { downloadMap, downloadScene } from "./download.js";

const LANGUAGES = { lua: "Lua", python: "Python" };
const NOTICE_TIME = 4000;

export function showCode({ settings }, { answer }) {
  const code = answer?.code?.[settings.language];
  showRadios(byId("languages"), Object.entries(LANGUAGES), settings.language);
  setText(byId("code-calls"), code?.calls ?? "");
  setText(byId("code-head"), byId("head").open ? (code?.head ?? "") : "");
}

async function copy(store, client, language) {
  const { answer } = client;
  // The answer on show may be for an earlier scene, if the Lua is slow.
  const isFresh = answer?.code && answer.scene === store.scene;
  const askAgain = () => client.askAbout("exports", store.scene).catch(withReason);
  const { code } = isFresh ? answer : await askAgain();
  store.set({ language });
  await navigator.clipboard.writeText(`${code[language].head}\n${code[language].calls}`);
  return `Copied as ${LANGUAGES[language]}.`;
}

function withReason(error) {
  const { title, message } = problemOf(error);
  throw new Error(`${title}. ${message}`);
}

export function connectExports(store, client) {
  let timer = null;
  const report = (words, hasFailed) => {
    clearTimeout(timer);
    setText(byId("done"), words);
    byId("done").classList.toggle("failed", hasFailed);
    if (!hasFailed) timer = setTimeout(() => setText(byId("done"), ""), NOTICE_TIME);
  };
  const onExport = (id, deliver) => {
    byId(id).onclick = async () => {
      try {
        report(await deliver(), false);
      } catch (error) {
        report(`✕ Failed: ${error.message}`, true);
      }
    };
  };
  onExport("copy-lua", () => copy(store, client, "lua"));
  onExport("copy-python", () => copy(store, client, "python"));
  onExport("download", () => downloadScene(store.stage, store.scene));
  onExport("download-map", () => downloadMap(store.stage, store.scene));
  byId("languages").onchange = (event) => store.set({ language: event.target.value });
  byId("head").ontoggle = () => showCode(store, client);
}

// The game page's script, as one function: compiled once, and called for each page that loads.
import { build, stop } from "esbuild";

const AsyncFunction = (async () => {}).constructor;

// What `expose` is given serves the oracle, and the questions that people read.
const ENTRY = `
  import "./pages/game.js";
  import { meaningOf } from "./lib/dom.js";
  import { overlay } from "./live/outbox/overlay.js";
  import { phone } from "./live/phone.js";
  import { modeOf } from "./live/state/modes.js";
  expose({ meaningOf, modeOf, overlay, phone });
`;

/** Gives a function that runs the script with these globals, and always the same names for them. */
export async function compileScript(folder) {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: folder },
    bundle: true,
    format: "esm",
    define: { "import.meta.url": '"http://table.test/static/js/pages/game.js"' },
    write: false,
  });
  await stop();
  let run;
  return (globals) => {
    run ??= new AsyncFunction(...Object.keys(globals), `"use strict";${outputFiles[0].text}`);
    return run(...Object.values(globals));
  };
}

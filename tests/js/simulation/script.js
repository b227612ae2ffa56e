// A page's script, as one function: compiled once, and called for each page that loads.
import { build, stop } from "esbuild";

const AsyncFunction = (async () => {}).constructor;

// What `expose` is given serves the oracle, and the questions that people read.
const ENTRIES = {
  live: `
    import "./pages/live.js";
    import { meaningOf } from "./lib/dom.js";
    import { overlay } from "./live/outbox/overlay.js";
    import { phone } from "./live/phone.js";
    import { modeOf } from "./live/state/modes.js";
    expose({ meaningOf, modeOf, overlay, stateOf: () => phone?.state });
  `,
  tv: `import "./pages/tv.js";`,
};

/** For each page, a function that runs its script with these globals, always of the same names. */
export async function compileScripts(folder) {
  const scripts = {};
  for (const [name, contents] of Object.entries(ENTRIES)) {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: folder },
      bundle: true,
      format: "esm",
      define: { "import.meta.url": '"http://localhost/static/js/pages/live.js"' },
      write: false,
    });
    let run;
    scripts[name] = (globals) => {
      run ??= new AsyncFunction(...Object.keys(globals), `"use strict";${outputFiles[0].text}`);
      return run(...Object.values(globals));
    };
  }
  await stop();
  return scripts;
}

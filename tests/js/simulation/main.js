// Plays the evenings from one seed to another. tests/js/referee.py starts it.
import { playEvening } from "./evening.js";
import { playNight } from "./night.js";
import { RestoreOracle, playRestores } from "./restores.js";
import { compileScripts } from "./script.js";
import { tellPython } from "./server.js";
import { playTable } from "./table.js";

const [kind, first, last, folder, ...wanted] = process.argv.slice(2);
const plan = {
  tables: { play: playTable },
  nights: { play: playNight },
  restores: { play: playRestores, Judge: RestoreOracle },
}[kind];
const scripts = await compileScripts(folder);
const counts = {};
for (let seed = Number(first); seed <= Number(last); seed++) {
  const failure = await playEvening(seed, plan, scripts, counts);
  if (failure) tellPython({ kind: "failure", ...failure });
  if (wanted.length && (failure || wanted.every((what) => what in counts))) break;
}
tellPython({ kind: "report", counts });

// Plays the evenings from one seed to another. tests/js/referee.py starts it.
import { playEvening } from "./evening.js";
import { compileScript } from "./script.js";
import { tellPython } from "./server.js";

const [first, last, folder] = process.argv.slice(2);
const script = await compileScript(folder);
const counts = {};
const failures = [];
for (let seed = Number(first); seed <= Number(last); seed++) {
  const failure = await playEvening(seed, script, counts);
  if (failure) failures.push(failure);
}
tellPython({ kind: "report", counts, failures });

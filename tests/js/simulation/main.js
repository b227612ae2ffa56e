// Plays the evenings from one seed to another. tests/js/referee.py starts it.
import { playEvening } from "./evening.js";
import { tellPython } from "./server.js";

const [first, last] = process.argv.slice(2).map(Number);
const counts = {};
const failures = [];
for (let seed = first; seed <= last; seed++) {
  const failure = playEvening(seed, counts);
  if (failure) failures.push({ ...failure, story: failure.story.slice(-150) });
}
tellPython({ kind: "report", counts, failures });

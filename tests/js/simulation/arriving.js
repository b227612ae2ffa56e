// Errands of someone who has scanned the code. An errand is tried until it gives true: see person.js.
import { screenOf } from "./sight.js";

export function giveName({ name }) {
  let hasTried = false;
  return function* (person) {
    const { thumb, page } = person;
    if (screenOf(page) !== "name") {
      if (!hasTried) yield* thumb.tap(thumb.saying("Playing too?", "#heading a"));
      return hasTried;
    }
    hasTried = true;
    let button = thumb.saying(name, "#known button");
    if (!button) page.fill(thumb.find("main [name=name]"), { value: name });
    yield* person.pause();
    button ??= thumb.saying("Join");
    yield* thumb.tap(button);
    yield person.chance.between(1000, 8000);
    return false;
  };
}

/** Claims the seat that they had as a guest, if any. First they may claim another's, and undo that. */
export function claimSeat({ guest }, mistaken) {
  return function* (person) {
    const { thumb, page, chance } = person;
    if (screenOf(page) !== "guests") return false;
    yield chance.between(500, mistaken ? 4000 : 30000);
    const claimed = thumb.saying("You were", "main h2")?.textContent.replace("You were ", "");
    if (claimed && claimed !== guest) {
      if (!(yield* thumb.tap(thumb.saying("Undo")))) return false;
      if (mistaken) person.oracle.count("wrong claims undone");
      mistaken = null;
    } else if (claimed || !(mistaken || guest)) {
      return yield* thumb.tap(thumb.saying("Back to my table"));
    } else {
      const facts = thumb.saying(`${mistaken?.guest ?? guest} ·`, ".guests small");
      yield* thumb.tap(facts?.closest("button"));
    }
    return false;
  };
}

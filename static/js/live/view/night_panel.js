// Beside the table on a big screen: tonight's wins, and who plays next.
import { h } from "../../lib/dom.js";
import { gettext } from "../../lib/gettext.js";
import { firstTo, someOf, whoNeedsOneMore } from "../../night/phrases.js";
import { nightOf } from "../../night/tonight.js";
import { race } from "../../night/view.js";

// As in templates/night/tv.html.
const MOST_IN_LARGE_TYPE = 14;

/** @param {import("../state/state.js").State} state */
export function nightPanel(state) {
  const { club } = state;
  const night = nightOf(state);
  const seated = club.tables.flatMap(({ players }) => players);
  const waiting = club.here.filter(({ id }) => !seated.includes(id));
  const next = waiting.length > 0 && gettext("Next: %(names)s", { names: someOf(waiting) });
  return h(
    "div.night-panel",
    { class: night.players.length > MOST_IN_LARGE_TYPE && "crowd" },
    h("h2", {}, night.target ? firstTo(night.target) : gettext("Tonight’s wins")),
    race(night),
    h("p.hint.needed", {}, !night.ended && whoNeedsOneMore(night)),
    h("p.coming", {}, !night.ended && next),
  );
}

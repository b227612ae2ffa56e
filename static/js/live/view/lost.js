// The question of a phone that holds what the server has lost.
import { h } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/gettext.js";
import { turnKey } from "../../rules/sheet.js";
import { lostHands } from "../state/seen.js";

/** @import { Kept } from "../state/state.js" */

/** @param {Pick<Kept, "seen" | "lost">} kept */
export function lostText({ seen, lost }) {
  const turns = lost.flatMap((old) =>
    lostHands(seen[old.id], old).map((hand) => `${old.id} ${turnKey(hand)}`),
  );
  if (!turns.length) return gettext("The server has lost changes that this phone still has.");
  return ngettext(
    "The server has lost %(num)s hand that this phone still has.",
    "The server has lost %(num)s hands that this phone still has.",
    new Set(turns).size,
  );
}

/** @param {Pick<Kept, "seen" | "lost">} kept */
export function lostScreen(kept) {
  const limit = gettext(
    "It cannot send games that it never showed, or changes to names and the target.",
  );
  return {
    title: [h("h1", {}, gettext("The Shark Attack"))],
    below: [
      h(
        "div.scrolling.notice.lost",
        {},
        h("h2", { role: "alert" }, lostText(kept)),
        h("p", {}, limit),
      ),
      h(
        "div.actions",
        {},
        h("button.primary", { tap: { type: "resend" } }, gettext("Send again")),
        h("button", { tap: { type: "give-up" } }, gettext("Discard")),
      ),
    ],
  };
}

// The question of a phone that holds what the server has lost.
import { h } from "../../lib/dom.js";
import { faceBadge } from "../../lib/face.js";
import { gettext, ngettext } from "../../lib/gettext.js";
import { turnKey, winnerOf } from "../../rules/sheet.js";
import { lostHands } from "../state/seen.js";
import { faceAt, nameAt } from "./labels.js";
import { namesAt, roundTitle } from "./phrases.js";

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
  // The phone may hold several copies of one game.
  const games = new Map(kept.lost.map((game) => [game.id, game]));
  return {
    title: [h("h1", {}, gettext("The Shark Attack"))],
    below: [
      h(
        "div.scrolling.lost",
        { tabindex: 0 },
        h("h2", { role: "alert" }, lostText(kept)),
        h("ul", {}, ...[...games.values()].map(lostGame)),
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

/** @param {import("../../rules/sheet.js").Sheet} game */
function lostGame(game) {
  const { seats } = game.rounds[0];
  const winner = winnerOf(game);
  const reached = winner
    ? gettext("%(name)s wins", { name: nameAt(game, winner) })
    : roundTitle(game, game.rounds.length);
  const { locale } = document.documentElement.dataset;
  const when =
    game.playedAt &&
    new Date(game.playedAt).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    {},
    h("span", {}, ...seats.map((seat) => faceBadge(faceAt(game, seat)))),
    h("strong", {}, namesAt(game, seats)),
    " ",
    h("small", {}, when ? `${reached} · ${when}` : reached),
  );
}

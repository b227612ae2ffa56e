// "Is this seat yours?", with what tells one guest from another: their cards, wins and neighbours.
import { h } from "../lib/dom.js";
import { faceBadge } from "../lib/face.js";
import { gettext, isolated, listed, ngettext } from "../lib/gettext.js";
import { nameSaid } from "../lib/names.js";
import { handFaces } from "../live/view/labels.js";
import { distinctFaces } from "../rules/faces.js";
import { handsOn, lastOf } from "../rules/sheet.js";
import { guestsAskedAbout, isMine } from "./claims.js";
import { nightFaces } from "./score.js";
import { backButton } from "./screens.js";

/**
 * @import { Guest } from "../live/state/club.js"
 * @import { State } from "../live/state/state.js"
 * @import { Parts } from "../live/view/screen.js"
 */

/**
 * @param {State} state
 * @returns {Parts}
 */
export function claimScreen(state) {
  const { guests, night } = state.club;
  const mine = guests.filter((guest) => isMine(state, guest));
  if (mine.length) {
    const names = listed(mine.map((guest) => isolated(nameSaid(guest))));
    const wins = night.players.find(({ id }) => id === state.me)?.wins ?? 0;
    const tally = ngettext("You have %(num)s win tonight", "You have %(num)s wins tonight", wins);
    const me = state.club.here.find(({ id }) => id === state.me);
    const undo = { type: "claim", guest: lastOf(mine).id, mine: false };
    return {
      title: [h("h1", {}, gettext("The seat is yours"))],
      below: [
        h(
          "div.notice.portrait",
          {},
          me && faceBadge(nightFaces(night)[me.id] ?? distinctFaces([me])[0]),
          h("h2", {}, gettext("You were %(name)s", { name: names })),
          h("p", {}, wins > 0 && !state.errands.length && tally),
        ),
        h("div.actions", {}, backButton(), h("button", { tap: undo }, gettext("Undo"))),
      ],
    };
  }
  const free = guests.filter(({ claimedBy }) => !claimedBy || claimedBy === state.me);
  const offered = state.view ? free : guestsAskedAbout(state);
  const no = state.view ? gettext("Back to my table") : gettext("No, I’m none of them");
  return {
    title: [h("h1", {}, gettext("Is this seat yours?"))],
    guide: gettext("Are you one of these players? Tap your seat, and its wins are yours."),
    below: [
      h("div.scrolling.stack.guests", {}, ...offered.map((guest) => guestButton(state, guest))),
      h("div.actions", {}, h("button", { tap: { type: "close" } }, no)),
    ],
  };
}

/**
 * @param {State} state
 * @param {Guest} guest
 */
function guestButton({ club: { night }, games, showing, me }, guest) {
  /** @param {string} player */
  const runner = (player) => night.players.find(({ id }) => id === player);
  const others = guest.table.flatMap((id) => (id !== guest.id && id !== me && runner(id)) || []);
  const wins = runner(guest.id)?.wins ?? 0;
  const names = listed(others.map((other) => isolated(nameSaid(other))));
  const facts = [
    nameSaid(guest),
    ngettext("%(num)s win", "%(num)s wins", wins),
    names && gettext("with %(names)s", { names }),
  ];
  // The club is not told of each hand, but the game on show is.
  const shown = games[showing];
  const laid =
    shown && handsOn(shown).filter(({ seat }) => shown.players[seat - 1].id === guest.id);
  const seat = guest.table.indexOf(guest.id) + 1 || Number(guest.guest);
  return h(
    "button",
    { key: guest.id, tap: { type: "claim", guest: guest.id, mine: true } },
    faceBadge(nightFaces(night)[guest.id] ?? distinctFaces([guest])[0]),
    h(
      "span",
      {},
      gettext("Yes, seat %(seat)s is mine", { seat }),
      " ",
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    " ",
    handFaces(laid?.length ? lastOf(laid).cards : guest.cards),
  );
}

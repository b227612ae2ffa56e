// What a guest sees who has joined, and waits for the deal.
import { clubAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { faceBadge } from "../lib/face.js";
import { gettext, isolated } from "../lib/gettext.js";
import { nameSaid } from "../lib/names.js";
import { page } from "../live/page.js";
import { eveningOf } from "../night/evening.js";
import { distinctFaces } from "../rules/faces.js";
import { howToPlay } from "./how_to_play.js";
import { practiceButton } from "./practice_button.js";

/**
 * @import { State } from "../live/state/state.js"
 * @import { Parts } from "../live/view/screen.js"
 */

/**
 * @param {State} state
 * @returns {Parts}
 */
export function arrivedScreen(state) {
  const { here } = eveningOf(state);
  const people = distinctFaces(here).map((face, at) => {
    return { id: here[at].id, name: isolated(nameSaid(here[at])), face };
  });
  const me = people.find(({ id }) => id === state.me);
  const others = people.filter((person) => person !== me);
  const club = state.club.night.club;
  const tap = { type: "choose-face", player: state.me };
  const welcome = h(
    "div.portrait",
    {},
    // The button below it does the same for the keyboard.
    me ? h("span", { tap }, faceBadge(me.face)) : h("div.sea", { "aria-hidden": "true" }),
    h("h2", {}, me ? gettext("You’re in, %(name)s!", { name: me.name }) : gettext("You’re in!")),
    me && h("button.quiet.own-face", { tap }, gettext("Pick another creature")),
    others.length > 0 &&
      h(
        "ul.company",
        { id: "here", "aria-label": gettext("Also here"), class: others.length > 3 && "many" },
        ...others.map(({ id, name, face }) => h("li", { key: id }, faceBadge(face), name)),
      ),
  );
  return {
    title: [h("h1", {}, club ? isolated(club) : gettext("The Shark Attack"))],
    below: [
      h("div.scrolling.arrived", { key: "arrived", tabindex: !me && 0 }, welcome, howToPlay()),
      h(
        "div.actions",
        {},
        h("p.hint", {}, gettext("The game opens here when the cards are dealt.")),
        h(
          "div.row",
          {},
          practiceButton(clubAddress(page.clubId)),
          h("a.quiet", { href: clubAddress(page.clubId, "seating") }, gettext("Start a game")),
        ),
      ),
    ],
  };
}

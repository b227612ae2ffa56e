// The lobby as the host sees it, and as a guest who waits for the deal.
import { clubAddress, gameAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext, isolated, listed, ngettext } from "../lib/gettext.js";
import { nameSaid } from "../lib/names.js";
import { page } from "../live/page.js";
import { eveningOf, freeNumbers, playingAt } from "../night/evening.js";
import { someOf } from "../night/phrases.js";
import { USUAL_PLAYERS } from "../rules/dealing.js";
import { isBetweenTables, isFilled, knownPeople, lobbyOf, peopleIn } from "./list.js";
import { rulesLine, rulesPanel } from "./rules.js";
import { FEWEST_SEATS, LONGEST_NAME, layoutOf, layoutsFor, obstacleIn, tablesOf } from "./start.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Parts } from "../live/view/screen.js"
 * @import { Night } from "../night/score.js"
 * @import { Lobby, Row } from "./list.js"
 * @import { Obstacle } from "./start.js"
 * @import { LobbyTap } from "./taps.js"
 */

// The most boxes that fit under each other on the smallest phone.
const ONE_COLUMN = 5;

/** @param {Person} person */
const said = (person) => isolated(nameSaid(person));

/**
 * @param {LobbyTap} tap
 * @param {Child} label
 * @param {Record<string, unknown>} attributes
 */
function button(tap, label, attributes = {}) {
  return h("button", { tap: { type: "lobby", ...tap }, ...attributes }, label);
}

/**
 * @param {State} state
 * @param {Night} night
 * @param {Child} invitation
 * @returns {Parts}
 */
export function lobbyScreen(state, night, invitation) {
  const lobby = lobbyOf(state);
  const layout = layoutOf(state, lobby);
  const tables = tablesOf(state, lobby);
  if (lobby.panel === "rules") {
    const back = lobby.layout === "several" ? "plan" : undefined;
    const done = button({ act: "panel", panel: back }, gettext("Done"), { class: "primary" });
    return {
      title: [h("h1", {}, gettext("Rules"))],
      below: [rulesPanel(lobby.rules, night, tables), h("div.actions", {}, done)],
    };
  }
  const panel = lobby.panel ?? (isBetweenTables(state) ? "plan" : "list");
  const showsPlan = layout === "several" && panel === "plan";
  const obstacle = lobby.isStarting && obstacleIn(state, lobby);
  const content = showsPlan
    ? planPanel(state, lobby, tables)
    : [invitation, boxes(state, lobby, layout === "four"), chips(state, lobby), ownLinks(state)];
  const ways = showsPlan ? [] : layoutButtons(peopleIn(state, lobby).length, layout);
  return {
    title: [h("h1", {}, showsPlan ? gettext("Who sits where?") : gettext("Who’s playing?"))],
    guide: night.ended ? gettext("The night has ended. Another game opens it again.") : "",
    below: [
      h("div.scrolling.lobby", { key: panel, class: showsPlan && "planning" }, ...content),
      obstacle
        ? question(state, lobby, obstacle)
        : h(
            "div.actions",
            {},
            ways.length > 1 && h("div.row", {}, ...ways),
            button({ act: "panel", panel: "rules" }, rulesLine(lobby.rules, night), {
              class: "rules",
            }),
            button({ act: "start" }, gettext("Start game"), { class: "primary" }),
          ),
    ],
  };
}

/**
 * @param {State} state
 * @returns {Parts}
 */
export function arrivedScreen(state) {
  const { here } = eveningOf(state);
  const me = here.find(({ id }) => id === state.me);
  const names = listed(here.filter((person) => person !== me).map(said));
  const greeting = me ? gettext("You’re in, %(name)s!", { name: said(me) }) : gettext("You’re in!");
  const club = state.club.night.club;
  return {
    title: [h("h1", {}, club ? isolated(club) : gettext("The Shark Attack"))],
    below: [
      h(
        "div.scrolling.notice",
        {},
        h("div.sea", { "aria-hidden": "true" }),
        h("h2", {}, greeting),
        h("p", { id: "here" }, names && gettext("with %(names)s", { names })),
        h("p.hint", {}, gettext("Your game opens here when the cards are dealt.")),
      ),
      h(
        "div.actions",
        {},
        h("a.button", { href: clubAddress(page.clubId, "seating") }, gettext("Start a game")),
      ),
    ],
  };
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 * @param {boolean} isFourAtATime
 */
function boxes(state, { rows }, isFourAtATime) {
  let seated = 0;
  const items = rows.map((row, index) => {
    const isTaken = isFilled(row);
    const waits = isTaken && isFourAtATime && ++seated > USUAL_PLAYERS;
    const seat = index + 1;
    const tools = [
      index > 0 &&
        button({ act: "raise", row: index }, "↑", {
          "aria-label": gettext("Move seat %(seat)s up", { seat }),
        }),
      button({ act: "remove", row: index }, "×", {
        "aria-label": gettext("Empty seat %(seat)s", { seat }),
      }),
    ];
    return h(
      "li",
      {
        class: [isTaken && "filled", waits && "waits", row.who?.guest && "guest"]
          .filter(Boolean)
          .join(" "),
      },
      h("input", {
        "aria-label": gettext("Player %(number)s", { number: seat }),
        placeholder: row.who?.guest ? nameSaid(row.who) : gettext("Add a name"),
        value: row.who && !row.who.guest ? row.who.name : row.text,
        input: { type: "lobby", act: "type", row: index },
        dir: "auto",
        autocomplete: "off",
        autocapitalize: "words",
        enterkeyhint: "next",
      }),
      h("small", {}, waits ? gettext("waits") : noteOn(state, row)),
      ...(isTaken ? tools : []),
    );
  });
  return h("ol.boxes", { class: items.length > ONE_COLUMN && "many" }, ...items);
}

/**
 * @param {State} state
 * @param {Row} row
 */
function noteOn({ me, club }, { who }) {
  if (!who) return "";
  if (who.guest) return gettext("guest");
  if (who.id === me) return gettext("you");
  return club.phones.includes(who.id) ? gettext("joined") : "";
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 */
function chips(state, lobby) {
  const taken = [
    ...peopleIn(state, lobby).map(({ id }) => id),
    ...playingAt(eveningOf(state).tables),
  ];
  const absent = knownPeople(state).filter(({ id }) => !taken.includes(id));
  absent.sort((one, other) => one.name.localeCompare(other.name, document.documentElement.lang));
  return h(
    "div.chips",
    { role: "group", "aria-label": gettext("Tap a name to seat it") },
    ...absent.map((who) => button({ act: "add", who }, said(who), { key: who.id })),
    button({ act: "add", who: null }, gettext("Add a guest"), { key: "guest", class: "quiet" }),
  );
}

/** @param {State} state */
function ownLinks(state) {
  const back = encodeURIComponent(clubAddress(page.clubId, "seating"));
  const who = clubAddress(page.clubId, `who?back=${back}`);
  return h(
    "div.row",
    {},
    !state.me &&
      state.linked &&
      h("a.quiet", { href: who }, gettext("Is this your own phone? Say who you are")),
    state.showing && h("button.quiet", { tap: { type: "close" } }, gettext("Back to the game")),
  );
}

/**
 * @param {number} count
 * @param {Lobby["layout"]} chosen
 */
function layoutButtons(count, chosen) {
  const labels = {
    one: gettext("One table"),
    four: gettext("Four at a time"),
    several: gettext("Several tables"),
  };
  return layoutsFor(count).map((layout) =>
    button({ act: "layout", layout }, labels[layout], {
      "aria-pressed": String(layout === chosen),
    }),
  );
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 * @param {Person[][]} tables
 */
function planPanel(state, lobby, tables) {
  const evening = eveningOf(state);
  const running = evening.tables.filter((table) => table.running);
  const numbers = freeNumbers(running, tables.length);
  const busy = playingAt(running).filter((id) => !tables.flat().some((each) => each.id === id));
  const leftOut = someOf(evening.here.filter(({ id }) => busy.includes(id)));
  const ways = { mixed: gettext("Mixed"), leaders: gettext("Leaders together") };
  const sections = tables.map((people, index) =>
    h(
      "section.chips",
      { role: "group", "aria-labelledby": `table-${index}` },
      h("h2", { id: `table-${index}` }, gettext("Table %(number)s", { number: numbers[index] })),
      ...people.map((person) =>
        button({ act: "pick", id: person.id }, said(person), {
          "aria-pressed": String(person.id === lobby.picked),
        }),
      ),
    ),
  );
  const people = ngettext("%(num)s person", "%(num)s people", tables.flat().length);
  return [
    h(
      "div.row",
      {},
      .../** @type {const} */ (["mixed", "leaders"]).map((way) =>
        button({ act: "way", way }, ways[way], { "aria-pressed": String(way === lobby.way) }),
      ),
    ),
    h("p.hint", {}, gettext("Tap two people to swap them.")),
    h("div.plan", {}, ...sections),
    leftOut && h("p", {}, gettext("Without %(names)s: still playing", { names: leftOut })),
    button({ act: "panel", panel: "list" }, `${people} · ${gettext("Add or remove")}`),
  ];
}

/**
 * It takes the place of `Start game`.
 * @param {State} state
 * @param {Lobby} lobby
 * @param {Obstacle} obstacle
 */
function question(state, lobby, obstacle) {
  const [text, ...answers] =
    obstacle.tag === "running" ? aboutRunning(state, lobby, obstacle) : aboutNames(obstacle);
  return h("div.actions.alert", { key: "question" }, h("p", { role: "alert" }, text), ...answers);
}

/** @param {Exclude<Obstacle, { tag: "running" }>} obstacle */
function aboutNames(obstacle) {
  if (obstacle.tag === "spelling") {
    const values = {
      typed: listed(obstacle.pairs.map(({ typed }) => said(typed))),
      regulars: listed(obstacle.pairs.map(({ regular }) => said(regular))),
    };
    return [
      gettext("The club already has %(regulars)s. Is that who you mean by %(typed)s?", values),
      button({ act: "same" }, gettext("Yes, the same")),
      button({ act: "other" }, gettext("No, someone new")),
    ];
  }
  const values = { name: said(obstacle.person), most: LONGEST_NAME };
  return [
    obstacle.tag === "twice"
      ? gettext("%(name)s has two seats. Add a letter to tell two people apart.", values)
      : gettext("The name “%(name)s” is too long: the most is %(most)s characters.", values),
    button({ act: "panel", panel: "list" }, gettext("Change the names")),
  ];
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 * @param {Obstacle & { tag: "running" }} obstacle
 */
function aboutRunning(state, lobby, { table, playing }) {
  const { here } = eveningOf(state);
  const names = someOf(table.players.flatMap((id) => here.find((each) => each.id === id) ?? []));
  const isShown = table.game === state.showing;
  const mayStart = peopleIn(state, lobby).length - playing.length >= FEWEST_SEATS;
  const back = gettext("Back to the game");
  return [
    gettext("A game is running with %(names)s.", { names }),
    isShown
      ? h("button.primary", { tap: { type: "close" } }, back)
      : table.serial < Infinity && h("a.button", { href: gameAddress(table.game) }, back),
    playing.length
      ? mayStart &&
        button({ act: "without" }, gettext("Start without %(names)s", { names: someOf(playing) }))
      : button({ act: "beside" }, gettext("Start another table")),
    isShown && button({ act: "abandon" }, gettext("Abandon it and start anew")),
  ];
}

// The lobby as the host sees it.
import { clubAddress, gameAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { faceBadge } from "../lib/face.js";
import { gettext, isolated, listed, ngettext } from "../lib/gettext.js";
import { nameSaid } from "../lib/names.js";
import { page } from "../live/page.js";
import { dealButton } from "../live/view/deal_button.js";
import { eveningOf, freeNumbers, playingAt } from "../night/evening.js";
import { someOf } from "../night/phrases.js";
import { USUAL_PLAYERS } from "../rules/dealing.js";
import { distinctFaces } from "../rules/faces.js";
import { howToPlay } from "./how_to_play.js";
import { isBetweenTables, isFilled, knownPeople, lobbyOf, peopleIn } from "./list.js";
import { practiceButton } from "./practice_button.js";
import { rulesLine, rulesPanel } from "./rules.js";
import { FEWEST_SEATS, LONGEST_NAME, layoutOf, layoutsFor, obstacleIn, tablesOf } from "./start.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Parts } from "../live/view/screen.js"
 * @import { Night } from "../night/score.js"
 * @import { Face } from "../rules/faces.js"
 * @import { Lobby, Row } from "./list.js"
 * @import { Obstacle } from "./start.js"
 * @import { LobbyTap } from "./taps.js"
 */

// With more boxes than the usual four and a spare one, they are drawn smaller.
const FEW_BOXES = 5;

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
 * @param {LobbyTap} tap
 * @param {Person} person
 * @param {Face} face
 * @param {Record<string, unknown>} attributes
 */
function personButton(tap, person, face, attributes) {
  const name = h("span", {}, said(person));
  return h(
    "button.person",
    { tap: { type: "lobby", ...tap }, ...attributes },
    faceBadge(face),
    name,
  );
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
  const seating = [
    boxes(state, lobby, layout === "four"),
    chips(state, lobby),
    state.showing &&
      h("div.row", {}, h("button.quiet", { tap: { type: "close" } }, gettext("Back to the game"))),
  ];
  const content = showsPlan
    ? planPanel(state, lobby, tables)
    : [invitation, h("div.seating", {}, ...seating), howToPlay()];
  const people = peopleIn(state, lobby);
  const ways = showsPlan ? [] : layoutButtons(people.length, layout);
  // Their boxes may be below the fold.
  const waiting = layout === "four" && someOf(people.slice(USUAL_PLAYERS));
  const without = waiting && gettext("Without %(names)s", { names: waiting });
  const seated = tables.flat().length;
  const count =
    seated > USUAL_PLAYERS && !showsPlan
      ? ngettext("%(num)s player", "%(num)s players", seated)
      : "";
  const actions = h(
    "div.actions",
    {},
    ways.length > 1 && h("div.row.layouts", {}, ...ways),
    h(
      "div.asides",
      {},
      button({ act: "panel", panel: "rules" }, rulesLine(lobby.rules, night), { class: "rules" }),
      showsPlan
        ? listButton(seated)
        : practiceButton(clubAddress(page.clubId, state.view ? "seating" : "")),
    ),
    dealButton(gettext("Start game"), { type: "lobby", act: "start" }, without, count),
  );
  return {
    title: [
      h("h1", {}, showsPlan ? gettext("Who sits where?") : gettext("Who’s playing?")),
      " ",
      ownNameLink(state),
    ],
    guide: night.ended ? gettext("The night has ended. Another game opens it again.") : "",
    below: [
      h(
        "div.lobby",
        { key: panel, class: showsPlan ? "planning" : "listing" },
        h("div.scrolling", {}, ...content),
        obstacle ? question(state, lobby, obstacle) : actions,
      ),
    ],
  };
}

/**
 * @param {State} state
 * @param {Lobby} lobby
 * @param {boolean} isFourAtATime
 */
function boxes(state, lobby, isFourAtATime) {
  const people = peopleIn(state, lobby);
  const faces = distinctFaces(people);
  const filled = lobby.rows.filter(isFilled);
  const items = lobby.rows.map((row, index) => {
    const at = filled.indexOf(row);
    const isTaken = at >= 0;
    const waits = isFourAtATime && at >= USUAL_PLAYERS;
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
      isTaken &&
        h(
          "button.own-face",
          {
            tap: { type: "choose-face", player: people[at].id },
            "aria-label": gettext("Pick a creature for seat %(seat)s", { seat }),
          },
          faceBadge(faces[at]),
        ),
      h("input", {
        "aria-label": gettext("Player %(number)s", { number: seat }),
        placeholder: row.who?.guest ? nameSaid(row.who) : gettext("Add a name"),
        value: row.who && !row.who.guest ? row.who.name : row.text,
        input: { type: "lobby", act: "type", row: index },
        dir: "auto",
        autocomplete: "off",
        autocorrect: "off",
        autocapitalize: "words",
        enterkeyhint: "next",
      }),
      h("small", {}, waits ? gettext("waits") : noteOn(state, row)),
      ...(isTaken ? tools : []),
    );
  });
  return h("ol.boxes", { class: items.length > FEW_BOXES && "many" }, ...items);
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
    { role: "group", "aria-label": gettext("Tap who’s playing") },
    ...absent.map((who) =>
      personButton({ act: "add", who }, who, distinctFaces([who])[0], { key: who.id }),
    ),
    button({ act: "add", who: null }, gettext("Add a guest"), { key: "guest", class: "quiet" }),
  );
}

/**
 * It is always in view, or a host would only type their name, and their phone would be nobody's.
 * @param {State} state
 */
function ownNameLink({ me, linked }) {
  const back = encodeURIComponent(clubAddress(page.clubId, "seating"));
  const href = clubAddress(page.clubId, `who?back=${back}`);
  const label = gettext("Playing too? Say who you are");
  return !me && linked && h("small", {}, h("a", { href }, label));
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
      ...distinctFaces(people).map((face, at) =>
        personButton({ act: "pick", id: people[at].id }, people[at], face, {
          "aria-pressed": String(people[at].id === lobby.picked),
        }),
      ),
    ),
  );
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
  ];
}

/** @param {number} count */
function listButton(count) {
  const people = ngettext("%(num)s person", "%(num)s people", count);
  const label = h("span", {}, `${people} · `, h("u", {}, gettext("Add or remove")));
  return button({ act: "panel", panel: "list" }, label);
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
    isShown && button({ act: "abandon" }, gettext("Abandon it and start again")),
  ];
}

// The seating that the phone draws when the server cannot. Its controls are named as on the server's.
import { find, h, meaningOf, patch } from "../../lib/dom.js";
import { nameSaid } from "../../lib/names.js";
import { gettext, isolated, listed } from "../../lib/gettext.js";
import { USUAL_PLAYERS } from "../../rules/dealing.js";
import { DEALS } from "../../rules/deck.js";
import { dealName } from "../../live/view/phrases.js";
import { bareLetters, faultIn, freshGuest, MOST_SEATS, nameKey, playersFor } from "./seats.js";

/**
 * @import { Player, Rules } from "../../rules/sheet.js"
 * @import { Seating } from "./seats.js"
 *
 * @typedef {object} SeatingHost
 * @property {Player[]} known
 * @property {boolean} [mending] the game was played, so only its names can change
 * @property {(seating: Seating) => void} [onChange]
 * @property {(players: Player[], rules: Rules) => void} onDeal
 * @property {() => void} onCancel
 */

const NAMES_OFFERED = 24;
// A bounce of the thumb must not seat the name that has moved under it.
const SETTLE_MS = 400;

/**
 * Takes the place of the page's main part, until it is dealt or given up.
 * @param {Seating} seating
 * @param {SeatingHost} host
 */
export function openSeating(seating, host) {
  const { names, rules } = seating;
  const behind = find("main");
  const root = document.createElement("main");
  let fault = "";
  /** @type {Map<string, string>} typed names, and the regulars who are spelt almost so */
  let doubts = new Map();
  let lastTap = { at: 0, x: 0, y: 0 };

  function draw() {
    patch(root, [seatingForm(seating, host, fault, doubts)]);
    root.querySelectorAll(".box input").forEach((box, index) => {
      if (box instanceof HTMLInputElement && box.value !== names[index]) box.value = names[index];
    });
    host.onChange?.(seating);
  }

  function close() {
    root.remove();
    behind.hidden = false;
  }

  /** @param {boolean} isSpeltAsMeant */
  function deal(isSpeltAsMeant) {
    const players = playersFor(names, host.known);
    fault =
      host.mending && names.some((name) => !name.trim())
        ? gettext("A name cannot be empty.")
        : faultIn(players);
    doubts = fault || isSpeltAsMeant ? new Map() : nearlySpelt(players, host.known);
    if (fault || doubts.size) return draw();
    close();
    host.onDeal(players, rules);
  }

  /** @param {string} name */
  function seat(name) {
    const free = names.findIndex((each) => !each.trim());
    if (free >= 0) names[free] = name;
    else if (names.length < MOST_SEATS && !host.mending) names.push(name);
  }

  /** @type {Record<string, (value: any) => void>} */
  const acts = {
    seat,
    guest: () => seat(freshGuest(names.filter((name) => name.trim()).length + 1, names).name),
    add: () => names.push(""),
    clear: (index) => (names[index] = ""),
    earlier: (index) => names.splice(index - 1, 2, names[index], names[index - 1]),
    deal: () => deal(false),
    other: () => deal(true),
    same() {
      names.forEach((name, index) => (names[index] = doubts.get(name.trim()) ?? name));
      deal(true);
    },
    cancel() {
      close();
      host.onCancel();
    },
  };

  root.className = "page own-seating";
  root.onclick = ({ target, timeStamp, clientX: x, clientY: y, detail }) => {
    const meaning = /** @type {{ act: string, value?: unknown } | undefined} */ (
      meaningOf(/** @type {Node} */ (target))
    );
    const isBounce =
      detail && timeStamp - lastTap.at < SETTLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 20;
    if (!meaning || isBounce) return;
    lastTap = { at: timeStamp, x, y };
    if (meaning.act !== "same" && meaning.act !== "other") [fault, doubts] = ["", new Map()];
    acts[meaning.act](meaning.value);
    if (root.isConnected) draw();
  };
  root.oninput = ({ target }) => {
    const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
    if (name === "jokers") rules.jokers = checked;
    else if (name === "deal" || name === "ties") rules[name] = value;
    else names[Number(name)] = value;
    doubts = new Map();
    draw();
  };
  root.onkeydown = ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement && target.closest(".box"))) return;
    (
      target.closest(".box")?.nextElementSibling?.querySelector("input") ??
      find(".own-seating .primary")
    ).focus();
  };

  while (names.length < USUAL_PLAYERS && !seating.after && !host.mending) names.push("");
  behind.hidden = true;
  behind.after(root);
  draw();
}

/**
 * @param {Player[]} players
 * @param {Player[]} known
 */
function nearlySpelt(players, known) {
  const standing = known.filter((person) => !players.some(({ id }) => id === person.id));
  const doubts = new Map();
  for (const { name } of players.filter((player) => !known.includes(player))) {
    const regular = standing.find((person) => bareLetters(person.name) === bareLetters(name));
    if (regular) doubts.set(name, regular.name);
  }
  return doubts;
}

/**
 * @param {string} act
 * @param {string} label
 * @param {unknown} [value]
 */
function actButton(act, label, value) {
  return h("button", { tap: { act, value } }, label);
}

/**
 * @param {Seating} seating
 * @param {SeatingHost} host
 * @param {string} fault
 * @param {Map<string, string>} doubts
 */
function seatingForm({ names, rules }, { known, mending }, fault, doubts) {
  const seated = names.filter((name) => name.trim()).map(nameKey);
  const standing = known
    .filter(({ name }) => !seated.includes(nameKey(name)))
    .slice(0, NAMES_OFFERED);
  const more = h(
    "div.row",
    {},
    names.length < MOST_SEATS && actButton("add", gettext("Add a seat")),
    seated.length < MOST_SEATS && actButton("guest", gettext("Add a guest")),
  );
  const chips = standing.map(({ name }) => actButton("seat", isolated(name), name));
  return h(
    "div.stack",
    {},
    h("h2", {}, mending ? gettext("Who played?") : gettext("Take your seats")),
    h("div.boxes", {}, ...names.map((name, index) => nameBox(name, index, !mending))),
    !mending && more,
    fault && h("p.alert", { role: "alert" }, fault),
    doubts.size > 0 && spellingQuestion(doubts),
    h("button.primary", { tap: { act: "deal" } }, mending ? gettext("Save") : gettext("Deal")),
    chips.length > 0 &&
      h("div.chips", { role: "group", "aria-label": gettext("Tap a name to seat it") }, ...chips),
    !mending && ruleChoices(rules, seated.length),
    actButton("cancel", gettext("Cancel")),
  );
}

/**
 * @param {string} name
 * @param {number} index
 * @param {boolean} mayMove
 */
function nameBox(name, index, mayMove) {
  const seat = index + 1;
  const box = h("input", {
    name: String(index),
    "aria-label": gettext("Player %(number)s", { number: seat }),
    placeholder: gettext("Name"),
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "next",
  });
  const earlier = {
    tap: { act: "earlier", value: index },
    "aria-label": gettext("Move seat %(seat)s up", { seat }),
  };
  const clear = {
    tap: { act: "clear", value: index },
    "aria-label": gettext("Empty seat %(seat)s", { seat }),
  };
  const tools = h(
    "span",
    {},
    mayMove && index > 0 && h("button", earlier, "↑"),
    h("button", clear, "×"),
  );
  return h("div.box", {}, box, name && tools);
}

/** @param {Map<string, string>} doubts */
function spellingQuestion(doubts) {
  const values = {
    typed: listed([...doubts.keys()].map(isolated)),
    regulars: listed([...doubts.values()].map(isolated)),
  };
  return h(
    "div.alert.stack",
    {},
    h(
      "p",
      { role: "alert" },
      gettext("The club already has %(regulars)s. Is that who you mean by %(typed)s?", values),
    ),
    h(
      "div.row",
      {},
      actButton("same", gettext("Yes, the same")),
      actButton("other", gettext("No, someone new")),
    ),
  );
}

/**
 * @param {Rules} rules
 * @param {number} seats
 */
function ruleChoices(rules, seats) {
  /**
   * @param {"deal" | "ties"} name
   * @param {string} legend
   * @param {string[][]} choices
   */
  function oneOf(name, legend, choices) {
    const labels = choices.map(([value, label]) =>
      h(
        "label.choice",
        {},
        h("input", { type: "radio", name, value, checked: rules[name] === value }),
        label,
      ),
    );
    return h("fieldset", {}, h("legend", {}, legend), ...labels);
  }

  const ties = [
    ["high-card", gettext("High card")],
    ["ask", gettext("Ask the table")],
  ];
  const deals = DEALS.map((deal) => [deal, dealName(deal)]);
  return h(
    "div.stack",
    {},
    h(
      "label.choice",
      {},
      h("input", { type: "checkbox", name: "jokers", checked: rules.jokers }),
      gettext("Jokers"),
    ),
    h(
      "details.panel",
      {},
      h("summary", {}, gettext("More rules")),
      seats <= USUAL_PLAYERS && oneOf("deal", gettext("What is shuffled back"), deals),
      oneOf("ties", gettext("A tie for the highest total"), ties),
    ),
  );
}

/**
 * Everyone whom a name may mean, those of the latest games first.
 * @param {Player[]} roster
 * @param {{ players: Player[] }[]} games oldest first
 */
export function knownPlayers(roster, games) {
  const lately = games.flatMap(({ players }) => players).reverse();
  // The roster has the last word on a player's name, and on whose a name is.
  const current = lately.map(
    (player) =>
      roster.find(({ id, name }) => id === player.id || nameKey(name) === nameKey(player.name)) ??
      player,
  );
  const said = [...current, ...roster].map((player) => ({ ...player, name: nameSaid(player) }));
  const byName = new Map(said.map((player) => [nameKey(player.name), player]));
  return [...byName.values()];
}

// What taps and typing do in the lobby.
import { enqueue } from "../live/outbox/queue.js";
import { addPerson, holds, lobbyOf, newGuest, peopleIn, takeArrivals } from "./list.js";
import { deal, obstacleIn, tablesOf } from "./start.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Layout, Lobby } from "./list.js"
 *
 * @typedef {(
 *   | { act: "type", row: number, value: string }
 *   | { act: "focus" | "remove" | "raise", row: number }
 *   | { act: "add", who: Person | null }
 *   | { act: "rule", rule: "deal" | "jokers" | "ties", value: string | boolean }
 *   | { act: "layout", layout: Layout }
 *   | { act: "panel", panel: Lobby["panel"] }
 *   | { act: "way", way: Lobby["way"] }
 *   | { act: "pick", id: string }
 *   | { act: Answer }
 * )} LobbyTap adding nobody adds a guest
 * @typedef {"start" | "same" | "other" | "without" | "abandon" | "beside"} Answer
 */

/**
 * @param {State} state
 * @param {LobbyTap} tap
 * @param {number} luck
 */
export function tapInLobby(state, tap, luck) {
  const lobby = (state.lobby = lobbyOf(state));
  const { rows } = lobby;
  if (tap.act !== "type") lobby.typingIn = undefined;
  if (tap.act !== "focus") lobby.isStarting = false;
  switch (tap.act) {
    case "type":
      // The plain form, whose typing is taken over, has more boxes.
      while (rows.length < tap.row) rows.push({ text: "" });
      rows[tap.row] = { text: tap.value, face: rows[tap.row]?.face };
      Object.assign(lobby, { typingIn: tap.row, isSpeltAsMeant: false });
      break;
    case "focus":
      lobby.typingIn = tap.row;
      break;
    case "remove":
      rows.splice(tap.row, 1);
      break;
    case "raise":
      rows.splice(tap.row - 1, 2, rows[tap.row], rows[tap.row - 1]);
      break;
    case "add":
      addPerson(lobby, tap.who ?? newGuest(state, peopleIn(state, lobby)));
      break;
    case "rule":
      lobby.rules = { ...lobby.rules, [tap.rule]: tap.value };
      break;
    case "layout":
      Object.assign(lobby, {
        layout: tap.layout,
        panel: tap.layout === "several" ? "plan" : "list",
      });
      break;
    case "panel":
      lobby.panel = tap.panel;
      break;
    case "way":
      Object.assign(lobby, { way: tap.way, plan: undefined, picked: undefined });
      break;
    case "pick":
      pick(state, lobby, tap.id);
      break;
    default:
      return start(state, lobby, tap.act, luck);
  }
  takeArrivals(state, lobby);
}

/**
 * The second of two taps swaps two people.
 * @param {State} state
 * @param {Lobby} lobby
 * @param {string} id
 */
function pick(state, lobby, id) {
  const plan = tablesOf(state, lobby).map((table) => table.map((person) => person.id));
  const first = plan.flat().find((each) => each === lobby.picked);
  lobby.picked = first ? undefined : id;
  if (!first) return;
  const swapped = { [first]: id, [id]: first };
  lobby.plan = plan.map((table) => table.map((each) => swapped[each] ?? each));
}

/**
 * Takes the answer to what was in the way, and deals if nothing else is.
 * @param {State} state
 * @param {Lobby} lobby
 * @param {Answer} answer
 * @param {number} luck
 */
function start(state, lobby, answer, luck) {
  const asked = obstacleIn(state, lobby);
  if (asked?.tag === "spelling" && answer === "same") {
    for (const { typed, regular } of asked.pairs) {
      const who = lobby.rows.some((row) => holds(row, regular)) ? undefined : regular;
      Object.assign(lobby.rows.find((row) => holds(row, typed)) ?? {}, { text: "", who });
    }
  } else if (asked?.tag === "running" && answer === "without") {
    lobby.rows = lobby.rows.filter((row) => !asked.playing.some((each) => holds(row, each)));
  } else if (asked?.tag === "running" && answer === "abandon") {
    const id = `${state.freshId}-abandon`;
    enqueue(state, { id, game: asked.table.game, kind: "amend", abandoned: true, hands: [] });
  }
  lobby.isSpeltAsMeant ||= answer === "other";
  lobby.isBeside ||= answer === "beside" || answer === "without";
  // With nobody on the list, it now offers the players of the abandoned game.
  const isEmpty = answer === "abandon" && !peopleIn(state, lobby).length;
  lobby.isStarting = !isEmpty;
  if (isEmpty || obstacleIn(state, lobby)) takeArrivals(state, lobby);
  else deal(state, lobby, luck);
}

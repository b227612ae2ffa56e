// Which game is on the screen: the player's own, or the one that a watcher's table has gone on to.
import { holds, isFilled } from "../../lobby/list.js";
import { overlay, questionIn, unsentGames } from "../outbox/overlay.js";
import { gamesAside, isRefused } from "../outbox/request.js";
import { cancelCorrection, isUntouched } from "./entering.js";
import { isBusy, viewOf } from "./modes.js";
import { dropDraft } from "./next_seat.js";
import { showGame } from "./state.js";
import { isOver, winnerOf } from "../../rules/sheet.js";

/**
 * @import { Table } from "./club.js"
 * @import { State, View } from "./state.js"
 *
 * @typedef {{ view: View | null, game?: string, follows?: boolean }} Place what an address stands for.
 *   With `follows` it is the club's own, which leads to the table wherever that is.
 */

/**
 * A person has opened an address. A game that they chose stays until a newer one calls.
 * @param {State} state
 * @param {Place} place
 */
export function openPlace(state, { view, game, follows }) {
  state.view = view;
  if (follows || game) state.pin = null;
  if (game && (game !== state.showing || tableToGoTo(state)))
    state.pin = { game, latest: state.club.latest };
  const isCurrent =
    state.club.tables.some((table) => table.game === state.showing) ||
    unsentGames(state).includes(state.showing);
  if (follows && !isCurrent && isUpToDate(state) && !tableToGoTo(state)) showGame(state, "");
}

/**
 * The server no longer has the game. If anything of it is unsent, its refusal is asked about.
 * @param {State} state
 * @param {string} id
 */
export function dropGame(state, id) {
  if (unsentGames(state).includes(id)) return;
  if (state.pin?.game === id) state.pin = null;
  if (state.showing === id) showGame(state, "");
  if (state.correction?.game === id) state.correction = null;
  state.drafts = state.drafts.filter(({ game }) => game !== id);
  state.club.tables = state.club.tables.filter(({ game }) => game !== id);
  delete state.games[id];
}

/**
 * The games that the stream is to bring.
 * @param {State} state
 */
export function watchedGames({ view, club, games, showing, following }) {
  const tables = view === "tv" ? club.tables.map(({ game }) => game) : [];
  const ids = [showing, following ?? "", ...tables];
  return [...new Set(ids)].filter((id) => id && games[id]?.version !== 0);
}

/**
 * Goes to a game whose question holds up the outbox, and otherwise to the one that the table is at.
 * @param {State} state
 */
export function chooseGame(state) {
  const aside = gamesAside(state);
  const isHeld =
    !!state.following && state.following in state.games && !aside.includes(state.following);
  state.following = tableToGoTo(state) ?? (isHeld ? state.following : null);
  const laid = overlay(state);
  const correction = state.correction?.game === state.showing ? state.correction : null;
  // A hand that was only opened may have been forgotten, and must not take the next game's cards.
  const isCorrecting = correction && !(state.following && isUntouched(correction));
  const isEngaged = isBusy(state) || state.panel || isCorrecting;
  if (isEngaged || questionIn(laid)) return;
  const [first] = unsentGames(state).filter((id) => id !== state.showing && !aside.includes(id));
  if (first && questionIn(overlay(state, first))) {
    state.following ??= state.showing || null;
    showGame(state, first);
  } else if (state.following && state.following in state.games) {
    const begun = state.drafts.filter(
      ({ game }) => game === state.showing && game !== state.following,
    );
    for (const draft of begun) dropDraft(state, laid.sheet, draft);
    if (correction) cancelCorrection(state);
    // The lobby that an owner has with no game is as much theirs as one that they opened.
    if (state.lobby && viewOf(state) === "lobby") state.view = "lobby";
    showGame(state, state.following);
    state.following = null;
    if (state.view !== "lobby" && state.view !== "name") state.lobby = null;
    if (givesWay(state)) state.view = state.lobby = null;
  }
}

/**
 * Null to stay. Another table's game is no business of a phone whose own still stands.
 * @param {State} state
 */
function tableToGoTo(state) {
  const { me, pin, showing, club } = state;
  if (pin && pin.game !== showing) return pin.game;
  if (!isUpToDate(state)) return null;
  const shown = state.games[showing];
  const aside = gamesAside(state);
  const isTable = club.tables.some(({ game }) => game === showing);
  const since = Math.max(pin?.latest ?? 0, (shown?.abandoned && shown.serial) || 0);
  /** @param {Table} table */
  function pull({ players, running, serial }) {
    const shared = shown?.players.filter(({ id }) => players.includes(id)).length ?? 0;
    const isOwn = !!me && players.includes(me);
    return [isOwn, isOwn ? 0 : shared, running, serial].map(Number);
  }
  const [best] = club.tables
    .filter(({ game, serial }) => game === showing || (serial > since && !aside.includes(game)))
    .sort((one, other) => firstDifference(pull(other), pull(one)));
  if (!best || best.game === showing) return null;
  const stands = isTable || (!!shown && isResting(state, shown));
  return !stands || best.players.includes(me ?? "") ? best.game : null;
}

/**
 * Whether most of a finished game's players are still at its table, to play again.
 * @param {State} state
 * @param {import("../../rules/sheet.js").Sheet} game
 */
function isResting({ club: { here, tables, night } }, game) {
  const free = here.filter(({ id }) => !tables.some(({ players }) => players.includes(id)));
  const resting = game.players.filter(({ id }) => free.some((each) => each.id === id));
  const isLast = game.id in night.counted && !!winnerOf(game) && !game.next;
  return isLast && resting.length * 2 > game.players.length;
}

/**
 * Whether the club's tables take in all that this phone has dealt.
 * @param {State} state
 */
function isUpToDate({ outbox, games, showing, club }) {
  const isDealing = outbox.some((request) => "after" in request && !isRefused(request));
  const shown = games[showing];
  const isOfTonight = !!shown?.playedAt && shown.playedAt >= club.night.since;
  // An imported game is nobody's table, and so is newer than all of them.
  const isNewer = isOfTonight && !shown.imported && Number(shown.serial) > club.latest;
  return !isDealing && shown?.version !== 0 && !isNewer;
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
function firstDifference(one, other) {
  return one.map((figure, index) => figure - other[index]).find(Boolean) ?? 0;
}

/**
 * Whether the open view closes for the game that has just come up. Added names are never lost so.
 * @param {State} state
 */
function givesWay({ view, games, showing, me, lobby, club }) {
  const game = games[showing];
  if (isOver(game)) return false;
  if (view === "lobby") {
    // Last night's players are on the list by themselves, and those who are here lose nothing.
    // After `Start game`, everyone on it is meant to play.
    const others = lobby?.isStarting ? game.players : [...club.here, ...(lobby?.offered ?? [])];
    return !lobby?.rows.some((row) => isFilled(row) && !others.some((each) => holds(row, each)));
  }
  const isBeside = view === "night" || view === "invite";
  return isBeside && game.players.some(({ id }) => id === me);
}

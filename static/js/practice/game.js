// A practice game: the live screen's own state and step, with three computer players for a server.
import { gettext } from "../lib/gettext.js";
import { overlay } from "../live/outbox/overlay.js";
import { blankClub } from "../live/state/club.js";
import { isBounce } from "../live/state/double_tap.js";
import { hasKeys, modeOf } from "../live/state/modes.js";
import { openScreen } from "../live/state/state.js";
import { step } from "../live/state/step.js";
import { mergedHand, suitOf } from "../rules/cards.js";
import { newGame } from "../rules/dealing.js";
import { lastOf, waitingFor } from "../rules/sheet.js";
import { LEARNER, cardsHeld, layLowest, teachingSeed } from "./deal.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Occasion, Tap } from "../live/state/step.js"
 * @import { Card } from "../rules/cards.js"
 * @import { Sheet } from "../rules/sheet.js"
 *
 * @typedef {Tap | { type: "held" }} PracticeTap `held` is a tap on the six cards, which are no keys
 *
 * @typedef {object} Practice
 * @property {number} seed
 * @property {State} state
 * @property {{ tag: "not-held", card: Card } | { tag: "held" | "seat" } | null} slip the last tap,
 *   if it came to nothing
 */

/** The taps that go to the real step. */
export const PLAYED_TAPS = ["card", "take-out", "undo", "go-on", "tie"];
const SEEDS = 2 ** 31;

/**
 * @param {Person | undefined} own this phone's player
 * @param {Occasion} occasion its luck shuffles the deck
 * @returns {Practice}
 */
export function newPractice(own, occasion) {
  const players = playersWith(own);
  const club = { ...blankClub(), phones: players.map(({ id }) => id) };
  const game = { ...newGame("practice", players, club.rules, players.length), version: 1 };
  const opened = openScreen({ me: players[LEARNER - 1].id, isOwner: false, club, game });
  return {
    seed: teachingSeed(game, Math.floor(occasion.luck * SEEDS)),
    state: step(opened, { ...occasion, type: "tick" }).state,
    slip: null,
  };
}

/**
 * @param {Practice} practice
 * @param {PracticeTap & Occasion} tap
 * @returns {Practice}
 */
export function play(practice, tap) {
  const { seed, state } = practice;
  if (isBounce(state.lastTap, tap.spot)) return practice;
  if (tap.type === "held" || tap.type === "seat")
    // At a result, the coach has something better to say.
    return hasKeys(modeOf(state)) ? { ...practice, slip: { tag: tap.type } } : practice;
  if (tap.type === "card" && !mayLay(practice, tap.card))
    return { ...practice, slip: { tag: "not-held", card: tap.card } };
  if (!PLAYED_TAPS.includes(tap.type)) return practice;
  return { seed, state: othersLay(saved(step(state, tap).state), seed, tap), slip: null };
}

/** @param {Practice} practice */
export function sheetOf({ state }) {
  return state.games[state.showing];
}

/**
 * The cards in the tray.
 * @param {Practice} practice
 */
export function tappedIn({ state }) {
  const mode = modeOf(state);
  return "draft" in mode ? mode.draft.cards : [];
}

/**
 * A second tap on a card takes it out of the tray, as on any pad.
 * @param {Practice} practice
 * @param {Card} card
 */
function mayLay(practice, card) {
  const held = cardsHeld(sheetOf(practice), practice.seed)[LEARNER];
  const tapped = tappedIn(practice);
  return (!!suitOf(card) && tapped.includes(card)) || !!mergedHand(held, [...tapped, card]);
}

/**
 * What a phone would send is on the sheet at once, and for good: the next cards are drawn by it.
 * @param {State} state
 * @returns {State}
 */
function saved(state) {
  const games = { [state.showing]: overlay(state).sheet };
  return { ...state, games, outbox: [], actions: [], sending: null };
}

/**
 * The computer players lay as soon as the learner has, or has chosen to watch.
 * @param {State} state
 * @param {number} seed
 * @param {Occasion} occasion
 */
function othersLay(state, seed, { at, luck }) {
  const sheet = state.games[state.showing];
  const isTheirTurn = !waitingFor(lastOf(sheet.rounds)).includes(LEARNER);
  if (!isTheirTurn || modeOf(state).tag !== "waiting") return state;
  const game = { ...layLowest(sheet, seed), version: sheet.version + 1 };
  return step(state, { type: "game", game, at, luck }).state;
}

/**
 * @param {Person | undefined} own
 * @returns {Sheet["players"]}
 */
function playersWith(own) {
  const learner = own ?? { id: "learner", name: gettext("Beginner"), creature: "🐙", colour: 1 };
  const computers = [
    { id: "turtle", name: gettext("Turtle"), creature: "🐢", colour: 2 },
    { id: "crab", name: gettext("Crab"), creature: "🦀", colour: 3 },
    { id: "dolphin", name: gettext("Dolphin"), creature: "🐬", colour: 7 },
    { id: "whale", name: gettext("Whale"), creature: "🐳", colour: 4 },
  ];
  return [
    learner,
    ...computers.filter(({ creature }) => creature !== learner.creature).slice(0, 3),
  ];
}

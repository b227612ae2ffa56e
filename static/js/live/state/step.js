// The one way in which the live screen's state changes. It uses no page, clock, randomness or network.
import { changeFace, settleFaces } from "../../lobby/face_change.js";
import { lobbyOf, takeArrivals } from "../../lobby/list.js";
import { tapInLobby } from "../../lobby/taps.js";
import { askAboutGuests, claim, closeQuestion } from "../../night/claims.js";
import { playOn, sayOfNight, setTarget } from "../../night/tonight.js";
import { turnNight } from "../../offline/next_night.js";
import { playAgain } from "../outbox/deals.js";
import { say } from "../outbox/errands.js";
import { overlay, questionIn, unsentGames } from "../outbox/overlay.js";
import { enqueue, pruneOutbox } from "../outbox/queue.js";
import { fitResends, giveUpLost, missGame, resendLost, takeComparison } from "../outbox/resend.js";
import { nextCall, takeAnswer } from "../outbox/sending.js";
import { suitOf } from "../../rules/cards.js";
import { copyOf } from "../../rules/sheet.js";
import { verdict } from "../../rules/verdict.js";
import { firstTurn } from "./next_seat.js";
import { answer } from "./answers.js";
import { takeTime, watchClocks } from "./clocks.js";
import { isBounce } from "./double_tap.js";
import {
  cancelCorrection,
  cancelHand,
  chooseTurn,
  finishHand,
  isUntouched,
  saveText,
  takeOut,
  tapCard,
  typeText,
} from "./entering.js";
import { chooseGame, openPlace, watchedGames } from "./following.js";
import { begunAt, hasKeys, isBusy, modeOf, viewOf } from "./modes.js";
import { placePad } from "./place_pad.js";
import { acceptGame, holdGame, isOnlooker, notify, showGame } from "./state.js";
import { noteActions, undo } from "./undo.js";

/**
 * @import { Answer } from "../../lib/requests.js"
 * @import { Comparison } from "../outbox/resend.js"
 * @import { Call } from "../outbox/sending.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Sheet, Turn } from "../../rules/sheet.js"
 * @import { Choice } from "./answers.js"
 * @import { LobbyTap } from "../../lobby/taps.js"
 * @import { Club } from "./club.js"
 * @import { Place } from "./following.js"
 * @import { Kept, Snapshot, State } from "./state.js"
 *
 * @typedef {(
 *   | { type: "card", card: Card }
 *   | { type: "take-out", index: number }
 *   | { type: "seat" | "hand", turn: Turn }
 *   | { type: "text", text: string }
 *   | { type: "save-text", text: string, cards: Card[] }
 *   | { type: "tie", eaten: number | "lots" }
 *   | { type: "answer", id: string, choice: Choice }
 *   | { type: "panel", tag: "joker" | "tie" | "cards" }
 *   | { type: "seat-panel", seat: number }
 *   | { type: "left", seat: number, player: string, gone: boolean }
 *   | { type: "again", same?: boolean }
 *   | { type: "presence", player: string, here: boolean }
 *   | { type: "claim", guest: string, mine: boolean }
 *   | { type: "choose-face", player: string }
 *   | { type: "face", creature?: string, colour?: number }
 *   | { type: "target", value: number | string }
 *   | { type: "open", place: Place }
 *   | ({ type: "lobby" } & LobbyTap)
 *   | { type: "close" | "end-night" | "play-on" | "resend" | "give-up" }
 *   | { type: "undo" | "cancel" | "take-back" | "go-on" | "resume" | "elsewhere" }
 * )} Tap `elsewhere` is a tap that the page itself acts on, such as one on a link
 *
 * @typedef {(
 *   | { type: "game", game: Sheet, known?: number }
 *   | { type: "club", club: Club }
 *   | { type: "link", linked: boolean }
 *   | { type: "answered", call: Call, answer: Answer | null }
 *   | { type: "deleted", id: string, lost?: boolean }
 *   | ({ type: "compared" } & Comparison)
 *   | { type: "time", time: string }
 *   | { type: "me", me: string | null, isOwner: boolean }
 *   | ({ type: "joined", place: Place } & Snapshot)
 *   | { type: "kept", kept: Kept }
 *   | { type: "tick" | "needs-server" }
 * )} News `joined`: the server has taken this phone's name
 *
 * @typedef {object} Occasion
 * @property {number} at
 * @property {number} [uptime] of the page, by a clock that nobody can set
 * @property {number} luck from 0 up to 1
 * @property {import("./double_tap.js").Spot | null} [spot] of a tap; null for one made by the keyboard
 *
 * @typedef {(Tap | News) & Occasion} TableEvent
 */

const NOTICE_MS = 6000;
const ACTIONS_KEPT = 100;

/**
 * @param {State} before
 * @param {TableEvent} event
 * @returns {{ state: State, requests: Call[] }}
 */
export function step(before, event) {
  if (isBounce(before.lastTap, event.spot)) return { state: before, requests: [] };
  const { seen, lost, ...rest } = before;
  const state = { ...copyOf(rest), seen, lost };
  // The keys are on the screen until a tick has ended the pause, and until then they count.
  const held = event.type === "card" && isBusy(state) && state.aim && begunAt(state, state.aim);
  if (held) held.tappedAt = event.at;
  state.now = event.at;
  state.startedAt = event.uptime === undefined ? 0 : Math.round(event.at - event.uptime);
  state.freshId = event.at.toString(36) + event.luck.toString(36).slice(2, 10).padEnd(8, "0");
  const isTap = event.spot !== undefined;
  if (isTap && hasBeenRead(state)) state.notice = null;
  if (isTap && event.type !== "card") state.mended = null;
  if (!before.now && !state.heardAt && state.linked) state.heardAt = state.now;
  turnNight(state);
  apply(state, event);
  if (event.spot) state.lastTap = mayBeRepeated(before, state, event) ? null : event.spot;
  settle(state);
  placePad(state, before, isTap);
  const call = nextCall(state);
  if (call) state.sending = call;
  forgetOldGames(state);
  return { state, requests: call ? [call] : [] };
}

/**
 * A notice goes with the next tap, unless it tells of something that this person did not do.
 * @param {State} state
 */
function hasBeenRead({ notice, now }) {
  const isNews = notice && ["dropped", "tie-gone", "clocks"].includes(notice.tag);
  return !isNews || Math.abs(now - notice.at) > NOTICE_MS;
}

/**
 * The taps that people do mean to repeat: a rank for a pair, and Undo while the tray has a card left.
 * @param {State} before
 * @param {State} state
 * @param {TableEvent} event
 */
function mayBeRepeated(before, state, event) {
  const [was, now] = [modeOf(before), modeOf(state)];
  if (event.type === "undo" && "marked" in was) return true;
  if (before.panel || before.outbox.length !== state.outbox.length) return false;
  if (!("draft" in was && "draft" in now)) return false;
  const added = now.draft.cards.length - was.draft.cards.length;
  if (event.type === "undo") return added === -1 && now.draft.cards.length > 0;
  const isAfresh = was.tag === "correcting" && now.tag === "correcting" && added === -2;
  return event.type === "card" && !suitOf(event.card) && (added === 1 || isAfresh);
}

/**
 * @param {State} state
 * @param {TableEvent} event
 */
function apply(state, event) {
  const mode = modeOf(state);
  switch (event.type) {
    case "card":
      return tapCard(state, event.card);
    case "take-out":
      return takeOut(state, event.index);
    case "seat":
    case "hand":
      return chooseTurn(state, event.turn, event.type === "seat");
    case "text":
      return typeText(state, event.text);
    case "save-text":
      return saveText(state, event.text, event.cards);
    case "take-back":
      return mode.tag === "correcting" && finishHand(state, mode.draft, null);
    case "undo":
      return undo(state);
    case "answer":
      return (
        mode.tag === "refused" &&
        mode.question.request.id === event.id &&
        answer(state, mode.question, event.choice)
      );
    case "tie":
      return mode.tag === "tied" && breakTie(state, mode.round, event.eaten, event.luck);
    case "panel":
      if (event.tag === "joker" && !hasKeys(mode)) return;
      if (event.tag === "cards") cancelCorrection(state);
      state.view = null;
      return (state.panel =
        event.tag === "cards" ? { tag: "cards", joins: null } : { tag: event.tag });
    case "cancel":
      if (state.choosingFace) return (state.choosingFace = null);
      if (state.panel) return (state.panel = null);
      return mode.tag === "entering" ? cancelHand(state, mode.draft) : cancelCorrection(state);
    case "go-on":
      state.result = null;
      return (state.aim = firstTurn(state, overlay(state).sheet));
    case "again":
      return playAgain(state, event.same);
    case "seat-panel":
      // The hand was opened only on the way here.
      if (state.correction && isUntouched(state.correction)) cancelCorrection(state);
      return (state.panel = { tag: "seat", seat: event.seat });
    case "left":
      state.panel = null;
      cancelCorrection(state);
      return enqueue(state, {
        kind: "left",
        seat: event.seat,
        player: event.player,
        gone: event.gone,
        hands: [],
      });
    case "resume":
      return enqueue(state, { kind: "amend", abandoned: false, hands: [] });
    default:
      return applyToNight(state, event);
  }
}

/**
 * @param {State} state
 * @param {TableEvent} event
 */
function applyToNight(state, event) {
  switch (event.type) {
    case "open":
      state.choosingFace = null;
      return openPlace(state, event.place);
    case "close":
      if (viewOf(state) === "guests") closeQuestion(state);
      if (viewOf(state) === "lobby") state.lobby = null;
      state.sawEnd = state.club.night.ended;
      return (state.view = null);
    case "lobby":
      // Another phone's game is on its way here, and has just taken its players off the list.
      if (event.act === "start" && state.following && !state.lobby)
        return notify(state, { tag: "dealt-elsewhere" });
      return viewOf(state) === "lobby" && tapInLobby(state, event, event.luck);
    case "claim":
      return claim(state, event.guest, event.mine);
    case "presence":
      state.panel = null;
      return say(state, { kind: "presence", said: { player: event.player, here: event.here } });
    case "choose-face":
      return (state.choosingFace = event.player);
    case "face":
      return changeFace(state, event);
    case "target":
      return setTarget(state, Number(event.value));
    case "end-night":
      return sayOfNight(state, { word: true });
    case "play-on":
      return playOn(state);
    case "resend":
      return resendLost(state);
    case "give-up":
      return giveUpLost(state);
    default:
      return takeNews(state, event);
  }
}

/**
 * @param {State} state
 * @param {TableEvent} event
 */
function takeNews(state, event) {
  if (event.type === "game") acceptGame(state, event.game, event.known);
  else if (event.type === "deleted") missGame(state, event.id, event.lost);
  else if (event.type === "compared") takeComparison(state, event);
  else if (event.type === "time") takeTime(state, event.time);
  else if (event.type === "club") takeClub(state, event.club);
  else if (event.type === "me") Object.assign(state, { me: event.me, isOwner: event.isOwner });
  else if (event.type === "joined") takeName(state, event);
  else if (event.type === "answered") takeAnswer(state, event.call, event.answer);
  else if (event.type === "needs-server") notify(state, { tag: "needs-server" });
  else if (event.type === "link") {
    if (event.linked && !state.linked) state.failedAt = 0;
    if (event.linked && state.notice?.tag === "needs-server") state.notice = null;
    state.linked = event.linked;
  } else if (event.type === "kept") {
    const own = Object.values(state.games);
    Object.assign(state, event.kept);
    for (const game of own) holdGame(state, copyOf(state.seen[game.id] ?? game));
  }
}

/**
 * @param {State} state
 * @param {Club} club
 */
function takeClub(state, club) {
  Object.assign(state, { club, heardAt: state.now });
  // After a restore, the server gives its serials out again.
  if (state.pin) state.pin.latest = Math.min(state.pin.latest, club.latest);
}

/**
 * The stream may be ahead of the answer, and then has the club right already.
 * @param {State} state
 * @param {Snapshot & { place: Place }} joined
 */
function takeName(state, { me, club, game, place }) {
  const isBehind = !state.club.phones.includes(me ?? "") && state.club.latest <= club.latest;
  if (isBehind) state.club = club;
  if (game) acceptGame(state, game);
  const isDealing = state.games[state.showing]?.version === 0;
  state.me = me;
  state.sawEnd &&= !isOnlooker(me, game);
  showGame(state, (!isDealing && game?.id) || state.showing);
  openPlace(state, place);
  askAboutGuests(state);
}

/**
 * @param {State} state
 * @param {number} round
 * @param {number | "lots"} choice
 * @param {number} luck
 */
function breakTie(state, round, choice, luck) {
  const { sheet } = overlay(state);
  const { seats } = verdict(sheet, round);
  const eaten = choice === "lots" ? seats[Math.floor(luck * seats.length)] : choice;
  state.panel = null;
  enqueue(state, { kind: "tie", round, eaten, was: sheet.rounds[round - 1].eaten, hands: [] });
}

/**
 * Works out what follows from an event for the outbox and the game on show.
 * @param {State} state
 */
function settle(state) {
  fitResends(state);
  watchClocks(state);
  noteActions(state, overlay(state));
  pruneOutbox(state);
  chooseGame(state);
  if (state.view !== "name" && state.view !== "tv") askAboutGuests(state);
  settleFaces(state);
  if (state.lobby && viewOf(state) === "lobby") takeArrivals(state, lobbyOf(state));
  state.sawEnd &&= state.club.night.ended;
  const { refusal } = state;
  if (refusal && refusal.live !== questionIn(overlay(state))?.request.id) refusal.live = null;
}

/** @param {State} state */
function forgetOldGames(state) {
  const before = state.outbox.flatMap((request) => (request.kind === "deal" ? request.after : []));
  const undoable = state.actions.flatMap(({ game, inverse }) =>
    game === state.showing && inverse?.kind === "undeal" ? inverse.after : [],
  );
  const needed = [
    state.showing,
    state.following,
    ...watchedGames(state),
    ...unsentGames(state),
    ...before,
    ...undoable,
  ];
  state.actions = state.actions.slice(-ACTIONS_KEPT);
  for (const id of Object.keys(state.games)) {
    if (!needed.includes(id)) delete state.games[id];
  }
  for (const id of Object.keys(state.ownVersions)) {
    if (!needed.includes(id) && !state.actions.some(({ game }) => game === id))
      delete state.ownVersions[id];
  }
}

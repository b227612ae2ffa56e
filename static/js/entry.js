// Whose hand is in the tray, and what each tap does to it. The rules stay on the server.
import { live } from "./live.js";
import { emptyDraft, isBlank, memory } from "./memory.js";
import { cardsAt, cardsIn, send, unsaved } from "./outbox.js";
import { page } from "./page.js";

export const PAUSE_MS = 3000;
export const hasSuit = (card) => /[SHDC]$/.test(card);
export const seatOf = (hand) => Number(hand.split("-")[1]);
const handsWaiting = () => live.game.waiting.map((seat) => `${live.game.round}-${seat}`);
export const roundIsEntered = () => handsWaiting().every((hand) => unsaved()[hand]);
export const gameIsEntered = () => live.game.final && roundIsEntered();

/** This phone's own seat, else the first that waits and has no phone of its own. */
function nextHand() {
  const { players } = live.game;
  const open = handsWaiting().filter((hand) => !unsaved()[hand] && !memory.parked.some((draft) => draft.hand === hand));
  const player = (hand) => players[seatOf(hand) - 1];
  return (
    open.find((hand) => player(hand) === page.player) ??
    open.find((hand) => !live.club.phones.includes(player(hand))) ??
    // A phone with no seat of its own is there to enter for others.
    (players.includes(page.player) ? null : (open[0] ?? null))
  );
}

/** The refused hand that the tray shows, while nothing else is being entered. */
export function refusedHand() {
  const { draft, refused: [request] } = memory;
  if (!request || !isBlank(draft) || draft.chosen) return null;
  const blamed = `${request.problem.hand?.round}-${request.problem.hand?.seat}`;
  const hand = blamed in request.hands ? blamed : Object.keys(request.hands).pop();
  const text = request.hands[hand];
  return text ? { hand, cards: request.typed ? [] : cardsIn(text), text: request.typed ? text : "" } : null;
}

function reopenRefused() {
  const refused = refusedHand();
  if (refused) mend(refused.hand);
}

/** Whether the table has moved on from a draft that holds nothing new. */
function leftBehind({ hand, cards, fixing, untouched, from, openedIn, tappedAt }) {
  const { game } = live;
  if (fixing) return untouched && !from && openedIn !== game.round;
  if (!hand) return cards.length > 0 && game.status === "finished" && !memory.outbox.length;
  const there = game.hands[hand]?.cards;
  if (!there || !cards.length || hand in unsaved() || Date.now() - tappedAt < PAUSE_MS) return false;
  return game.status === "finished" || cards.every((card) => there.includes(card));
}

/** Cards tapped for the next round must not fill a gap that has opened in this one. */
const tooEarly = ({ hand, after }) => !hand && after >= live.game.round && !!(memory.refused.length || nextHand());

/** Cards tapped while others had yet to lay are theirs, if the sheet now shows much the same. */
const anothersCards = ({ cards, after, othersWaited }) =>
  othersWaited &&
  cards.length >= 3 &&
  live.game.players.some((_, index) => cardsAt(`${after}-${index + 1}`).filter((card) => cards.includes(card)).length >= 2);

/** Points the tray at the right hand, and sends each hand that has its three cards. */
export function settle() {
  const { game } = live;
  for (;;) {
    const { draft, parked } = memory;
    if (leftBehind(draft)) close();
    else if (isBlank(draft)) {
      const stillOpen = unsaved()[draft.hand] === "" || handsWaiting().includes(draft.hand);
      if (!draft.chosen || !stillOpen) memory.draft = { ...emptyDraft(), hand: nextHand() };
      memory.draft.seen = game.version;
      if (memory.draft.chosen || !parked.length || tooEarly(parked[parked.length - 1])) return;
      close();
    } else if (tooEarly(draft)) open({});
    else if (!draft.hand) {
      if (draft.fixing || anothersCards(draft)) return;
      Object.assign(draft, { hand: nextHand(), seen: game.version });
      if (draft.hand) continue;
      draft.after ??= game.round;
      draft.othersWaited ??= !roundIsEntered();
      return;
    } else if (draft.entered) submit(draft.text, true);
    else if (draft.cards.length >= 3 && !draft.untouched) submit(draft.cards.splice(0, 3).join(" "), false, draft.cards);
    else return;
  }
}

/** Sends the tray's hand, or with "" takes it back. */
export function submit(text, typed, leftOver = []) {
  const { hand, seen, held } = memory.draft;
  memory.draft = { ...emptyDraft(), cards: leftOver };
  send({ path: "hands", fields: { seen }, hands: { ...held, [hand]: text }, typed });
}

function close() {
  memory.draft = memory.parked.pop() ?? emptyDraft();
}

/** Gives up a correction. If a refusal led to it, that is shown again. */
export function cancel() {
  if (memory.draft.from) memory.refused.unshift(memory.draft.from);
  memory.draft = emptyDraft();
}

export function open(draft) {
  if (memory.draft.fixing) cancel();
  else if (!isBlank(memory.draft)) memory.parked.push(memory.draft);
  memory.draft = { ...emptyDraft(), seen: live.game.version, openedIn: live.game.round, ...draft };
}

/** Returns false when the card has no place, since guessing which to replace could save a wrong hand. */
export function tap(card) {
  const { draft } = memory;
  if (refusedHand() || (!draft.hand && (draft.fixing || gameIsEntered()))) return false;
  // Tapping keys over a hand that was opened for correction enters it afresh.
  if (draft.untouched) Object.assign(draft, { cards: [], untouched: false });
  const at = draft.cards.indexOf(card, draft.cards.length - (draft.cards.length % 3));
  if (at >= 0 && hasSuit(card)) draft.cards.splice(at, 1);
  else draft.cards.push(card);
  draft.tappedAt = Date.now();
  return true;
}

/** With `entered`, the text is sent as soon as it is known whose hand it is. */
export function type(text, entered) {
  reopenRefused();
  Object.assign(memory.draft, { text, entered: entered && !!text.trim() });
}

/** Without an index, the last card. */
export function takeOut(index = -1) {
  reopenRefused();
  Object.assign(memory.draft, { untouched: false, chosen: true }).cards.splice(index, 1);
}

/** A seat or a hand was tapped: enter it if it is empty, else correct it. */
export function choose(hand) {
  const { draft, refused, outbox } = memory;
  const request = refused.find((each) => hand in each.hands);
  if (request) return mend(hand, request);
  // With the round entered but not ruled, a tap on a seat is meant for the next round.
  if (outbox.length && live.game.waiting.length && roundIsEntered()) return;
  if (draft.fixing && draft.hand === hand) return;
  const cards = draft.held[hand] ? cardsIn(draft.held[hand]) : cardsAt(hand);
  if (draft.fixing && !draft.hand) Object.assign(draft, { hand, cards, untouched: cards.length > 0 });
  else if (cards.length) open({ hand, cards, fixing: true, untouched: true });
  else {
    if (draft.fixing) cancel();
    // Cards already tapped move along: they were for this seat after all.
    Object.assign(memory.draft, { hand, chosen: true, seen: live.game.version, undone: null });
  }
}

/** Puts `hand` in the tray, and holds the refused request's other hands to send with it. */
export function mend(hand, from = memory.refused[0]) {
  memory.refused.splice(memory.refused.indexOf(from), 1);
  const { [hand]: text, ...held } = from.hands;
  const own = text !== undefined;
  const taken = Object.values(held).flatMap(cardsIn).filter(hasSuit);
  // In an older hand, the cards that the new one needs are the ones to change.
  const cards = own ? cardsIn(text) : cardsAt(hand).filter((card) => !taken.includes(card));
  const fixing = Object.keys(held).length > 0 || hand in live.game.hands;
  open({ hand, held, fixing, from, chosen: true, seen: from.fields.seen });
  if (own && from.typed) memory.draft.text = text;
  else Object.assign(memory.draft, { cards, untouched: cards.length === 3 });
}

// Whose hand is being entered, and what each tap does to it. The rules stay on the server.
import { live } from "./live.js";
import { emptyDraft, memory } from "./memory.js";
import { send } from "./outbox.js";
import { page } from "./page.js";

export const PAUSE_MS = 3000;
export const hasSuit = (card) => /[SHDC]$/.test(card);
export const seatOf = (hand) => Number(hand.split("-")[1]);
export const cardsIn = (text) => text.split(" ").filter(Boolean);

/** The hands that the server lacks, as this phone last left them; "" is a hand taken back. */
export const unsaved = () =>
  Object.assign({}, ...[...memory.refused, ...memory.outbox].map((request) => request.hands));

const cardsAt = (hand) => (hand in unsaved() ? cardsIn(unsaved()[hand]) : (live.game.hands[hand]?.cards ?? []));

/** This phone's own seat, else the first that waits and has no phone of its own. */
function nextHand() {
  const { round, waiting, players } = live.game;
  const parked = memory.parked.map((draft) => draft.hand);
  const open = waiting.map((seat) => `${round}-${seat}`).filter((hand) => !unsaved()[hand] && !parked.includes(hand));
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
  if (!request || draft.cards.length || draft.fixing || draft.text) return null;
  const blamed = `${request.problem.hand?.round}-${request.problem.hand?.seat}`;
  const hand = blamed in request.hands ? blamed : Object.keys(request.hands).pop();
  const text = request.hands[hand];
  return text ? { hand, cards: request.typed ? [] : cardsIn(text), text: request.typed ? text : "" } : null;
}

/** Takes the refused hand out of the notice and into the tray, to be changed. */
function reopenRefused() {
  const refused = refusedHand();
  if (refused) mend(refused.hand);
}

/** Another phone has entered the very cards that were begun here, and the tapping has stopped. */
function overtaken({ hand, cards, fixing, tappedAt }) {
  const there = !fixing && live.game.hands[hand]?.cards;
  if (!there || !cards.length || hand in unsaved()) return false;
  const agrees = cards.every((card) => there.includes(card));
  return (agrees || live.game.status === "finished") && Date.now() - tappedAt >= PAUSE_MS;
}

/** Points the tray at the right hand, and sends each hand that has its three cards. */
export function settle() {
  const { game } = live;
  for (;;) {
    if (overtaken(memory.draft)) close();
    const { draft } = memory;
    if (!draft.fixing && !draft.cards.length && !draft.text) {
      const [round, seat] = (draft.hand ?? "").split("-").map(Number);
      const open = unsaved()[draft.hand] === "" || (round === game.round && game.waiting.includes(seat));
      if (!draft.chosen || !open) memory.draft = { ...emptyDraft(), hand: nextHand() };
      memory.draft.seen = game.version;
    } else if (!draft.hand && !draft.fixing) {
      // Three cards tapped while others had yet to lay may be anyone's, so they wait for a seat.
      draft.adrift &&= draft.cards.length >= 3;
      if (!draft.adrift) Object.assign(draft, { hand: nextHand(), seen: game.version });
      draft.adrift ||= !draft.hand && draft.cards.length >= 3 && game.waiting.length > 0 && !memory.outbox.length;
      // Taps that ran on past the last hand belong to nobody.
      if (game.status === "finished" && !memory.outbox.length) memory.draft = emptyDraft();
    }
    if (draft.hand && draft.entered) submit(draft.text, [], true);
    else if (draft.hand && draft.cards.length >= 3 && !draft.untouched) submit(draft.cards.slice(0, 3).join(" "), draft.cards.slice(3));
    else return;
  }
}

/** Sends the tray's hand, or with "" takes it back. */
export function submit(text, leftOver = [], typed = false) {
  const { hand, seen, held } = memory.draft;
  close();
  memory.draft.cards.push(...leftOver);
  send("hands", { seen }, { ...held, [hand]: text }, typed);
}

export function close() {
  memory.draft = memory.parked.pop() ?? emptyDraft();
}

function open(draft) {
  const now = memory.draft;
  if ((now.cards.length || now.text) && !now.fixing) memory.parked.push(now);
  memory.draft = { ...emptyDraft(), seen: live.game.version, ...draft };
}

/** Returns false when the tray is full, since guessing which card to replace could save a wrong hand. */
export function tap(card) {
  if (refusedHand()) return false;
  const { draft } = memory;
  if (draft.fixing && !draft.hand) return false;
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

export function takeOut(index) {
  reopenRefused();
  memory.draft.untouched = false;
  memory.draft.cards.splice(index, 1);
  memory.draft.chosen = true;
}

/** A seat or a hand was tapped: enter it if it is empty, else correct it. */
export function choose(hand) {
  const { draft, refused } = memory;
  const request = refused.find((each) => hand in each.hands);
  if (request) return mend(hand, request);
  const cards = [...(draft.held[hand] ? cardsIn(draft.held[hand]) : cardsAt(hand))];
  if (draft.fixing && !draft.hand) Object.assign(draft, { hand, cards, untouched: cards.length > 0 });
  else if (cards.length) open({ hand, cards, fixing: true, untouched: true });
  else {
    if (draft.fixing) close();
    // Cards already tapped move along: they were for this seat after all.
    Object.assign(memory.draft, { hand, chosen: true, seen: live.game.version });
  }
}

/** Puts `hand` in the tray, and holds the refused request's other hands to send with it. */
export function mend(hand, request = memory.refused[0]) {
  memory.refused.splice(memory.refused.indexOf(request), 1);
  const { [hand]: text, ...held } = request.hands;
  const own = text !== undefined;
  const taken = Object.values(held).flatMap(cardsIn);
  // In an older hand, the cards that the new one needs are the ones to change.
  const cards = own ? cardsIn(text) : hand ? cardsAt(hand).filter((card) => !taken.includes(card) || !hasSuit(card)) : [];
  const fixing = !own || taken.length > 0 || hand in live.game.hands;
  open({ hand, held, fixing, chosen: true, seen: request.fields.seen });
  if (own && request.typed) memory.draft.text = text;
  else Object.assign(memory.draft, { cards, untouched: cards.length === 3 });
}

/** The last card tapped, else the last hand that this phone saved. */
export function undo() {
  const { cards } = refusedHand() ?? memory.draft;
  if (cards.length) return takeOut(cards.length - 1);
  if (refusedHand()) return reopenRefused();
  if (memory.draft.fixing) return close();
  const queued = memory.outbox.flatMap((request) => Object.keys(request.hands));
  const mine = Object.entries(live.game.hands)
    .filter(([, hand]) => hand.phone === Number(page.phone))
    .sort(([, one], [, other]) => one.version - other.version);
  const hand = [...mine.map(([name]) => name), ...queued].reverse().find((name) => unsaved()[name] !== "");
  if (!hand) return;
  const { fields } = memory.outbox.find((request) => hand in request.hands) ?? {};
  const seen = fields?.seen ?? live.game.version;
  send("hands", { seen, confirmed: "yes" }, { [hand]: "" });
  open({ hand, chosen: true });
}

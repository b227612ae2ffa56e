// Draws the tray, the keys, and this phone's marks on the seats.
import { gameIsEntered, hasSuit, refusedHand, roundIsEntered, seatOf } from "./entry.js";
import { live } from "./live.js";
import { memory } from "./memory.js";
import { cardsIn, unsaved } from "./outbox.js";
import { $, $$, element, fill, page, setText } from "./page.js";

export const words = JSON.parse($(".tray").dataset.words);
const keys = new Map($$(".keys [data-card]").map((key) => [key.dataset.card, key]));
const slots = $$("#slots button");
const noCard = slots[0].getAttribute("aria-label");
const nameAt = (hand) => live.game.names[seatOf(hand) - 1];

function face(card) {
  const [code, called] = card.split("=");
  const drawn = keys.get(code.toUpperCase())?.firstChild.cloneNode(true) ?? element("b", { className: "card" }, "?");
  if (called) drawn.prepend(called);
  return drawn;
}

/** Who laid each card that is out, counting hands that are still on their way. */
function cardsOut(hand) {
  const { out, names, round, hands } = live.game;
  // The server's marks are for the current round only.
  if (hand && parseInt(hand, 10) !== round) return {};
  const by = {};
  for (const [card, seat] of Object.entries(out)) by[card] = names[seat - 1];
  const pending = unsaved();
  for (const changing of [hand, ...Object.keys(pending)]) {
    for (const card of hands[changing]?.cards ?? []) delete by[card];
  }
  for (const request of memory.outbox) {
    for (const other of Object.keys(request.hands).filter((each) => each !== hand)) {
      for (const card of cardsIn(pending[other])) if (hasSuit(card)) by[card] = nameAt(other);
    }
  }
  return by;
}

function describe({ hand, cards, fixing, othersWaited, undone, held = {} }, out) {
  const { game, club } = live;
  if (!hand && fixing) return [words.pick, words.held];
  if (!hand && othersWaited && cards.length === 3) return [words.whose, words.tapSeat];
  if (!hand && gameIsEntered()) return [words.allIn, ""];
  if (!hand) return roundIsEntered() ? [words.next, ""] : [words.idle, words.tapSeat];
  const whose = fixing ? fill(words.fixing, parseInt(hand, 10), nameAt(hand)) : fill(words.cards, nameAt(hand));
  const laid = out[cards[cards.length - 1]?.split("=")[0]];
  if (cards.length === 3) return [whose, words.replace];
  if (laid) return [whose, fill(words.laid, laid)];
  if (Object.keys(held).length) return [whose, words.held];
  if (!fixing && cards.length && game.hands[hand]) return [whose, words.taken];
  if (!cards.length && undone) return [whose, fill(words.undone, undone.map((card) => face(card).textContent).join("\xa0"))];
  if (!cards.length && !fixing && club.waiting.some(({ id }) => id === page.player)) return [whose, words.inQueue];
  return [whose, document.body.classList.contains("typing") ? "" : words.third];
}

export function drawPad() {
  const refused = refusedHand();
  const draft = refused ?? memory.draft;
  const { hand } = draft;
  // Cards tapped ahead of the server pile up; the tray shows the last hand's worth.
  const from = Math.floor(Math.max(0, draft.cards.length - 1) / 3) * 3;
  const cards = draft.cards.slice(from);
  const out = cardsOut(hand);

  const [whose, hint] = describe({ ...draft, cards }, out);
  setText($("#whose"), whose);
  setText($("#typed-label"), whose);
  setText($("#hint"), hint);
  slots.forEach((slot, index) => {
    const card = cards[index];
    slot.replaceChildren(card ? face(card) : "");
    slot.disabled = !card;
    slot.value = from + index;
    slot.classList.toggle("wrong", !!refused && card === memory.refused[0].problem.card);
    slot.setAttribute("aria-label", card ? fill(words.remove, slot.textContent) : noCard);
  });
  $("#fixing").hidden = !draft.fixing;
  document.body.classList.toggle("fixing", !!draft.fixing);
  $("#take-back").hidden = !(hand in live.game.hands);

  for (const [card, key] of keys) {
    key.classList.toggle("chosen", cards.some((each) => each.split("=")[0] === card));
    if (key.dataset.by === out[card]) continue;
    if (out[card]) key.title = fill(words.laid, (key.dataset.by = out[card]));
    else for (const mark of ["title", "data-by"]) key.removeAttribute(mark);
  }

  const pending = unsaved();
  for (const seat of $$(".seat")) {
    const text = pending[seat.dataset.hand];
    seat.setAttribute("aria-pressed", !!hand && seatOf(seat.dataset.hand) === seatOf(hand));
    seat.classList.toggle("queued", text !== undefined);
    seat.querySelector(".pending")?.remove();
    seat.lastChild.hidden = !!text;
    if (text) seat.append(element("span", { className: "cards pending" }, ...cardsIn(text).slice(0, 3).map(face)));
  }
}

// Sends requests one at a time, in order, until the server answers each. Repeats are harmless.
import { live } from "./live.js";
import { memory, remember } from "./memory.js";
import { ask, page } from "./page.js";

const RETRY_MS = 1500;
const SLOW_MS = 700;

/** `stuck` is set while a request has waited long enough to be worth mentioning. */
export const outbox = { stuck: false, onChange() {}, onSaved() {} };
let sending = false;
let timer;

export const cardsIn = (text) => text.split(" ").filter(Boolean);

/** The hands that the server lacks, as this phone last left them; "" is a hand taken back. */
export const unsaved = () => Object.assign({}, ...[...memory.refused, ...memory.outbox].map(({ hands }) => hands));

export const cardsAt = (hand) => cardsIn(unsaved()[hand] ?? live.game.hands[hand]?.cards.join(" ") ?? "");

export function send({ hands = {}, ...request }) {
  const before = Object.fromEntries(Object.keys(hands).map((hand) => [hand, cardsAt(hand).join(" ")]));
  memory.outbox.push({ ...request, id: Math.random(), hands, before });
  remember();
  flush();
}

export async function flush() {
  const [request] = memory.outbox;
  if (sending || !request) return;
  sending = true;
  clearTimeout(timer);
  timer = setTimeout(() => report(true), SLOW_MS);
  const fields = { ...request.fields };
  for (const [hand, cards] of Object.entries(request.hands)) fields[`hand-${hand}`] = cards;
  const answer = await ask(`/games/${page.game}/${request.path}`, fields).catch(() => null);
  clearTimeout(timer);
  sending = false;
  if (!answer || answer.status >= 500 || answer.status === 429) {
    timer = setTimeout(flush, RETRY_MS);
    return report(true);
  }
  memory.outbox = memory.outbox.filter(({ id }) => id !== request.id);
  if (answer.ok) saved(request, answer.data);
  else refused(request, answer.data);
  report(outbox.stuck && memory.outbox.length > 0);
  flush();
}

function report(stuck) {
  outbox.stuck = stuck;
  outbox.onChange();
}

function saved(request, game) {
  // What this phone did next to the same hand was done in the knowledge of this request.
  for (const later of memory.outbox) {
    if (Object.keys(later.hands).some((hand) => hand in request.hands)) later.fields.seen = game.version;
  }
  if (memory.draft.hand in request.hands) memory.draft.seen = game.version;
  outbox.onSaved(game);
}

function refused(request, problem) {
  // A hand that this phone has since undone or replaced needs no answer.
  const hands = Object.keys(request.hands);
  const later = hands.length === 1 && memory.outbox.find((each) => hands[0] in each.hands);
  if (!later) memory.refused.push({ ...request, problem });
  else if (later.undoing) memory.outbox.splice(memory.outbox.indexOf(later), 1);
}

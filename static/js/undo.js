// Undo: the last card tapped, else the last hand that this phone saved, never another phone's.
import { cancel, open, refusedHand, takeOut } from "./entry.js";
import { live } from "./live.js";
import { memory } from "./memory.js";
import { cardsAt, send, unsaved } from "./outbox.js";
import { page } from "./page.js";

function lastQueued() {
  const standing = [];
  for (const request of memory.outbox.filter(({ path }) => path === "hands")) {
    if (request.undoing) standing.pop();
    else standing.push(request);
  }
  return standing.pop();
}

function lastSaved() {
  const [hand, { was } = {}] =
    Object.entries(live.game.hands)
      .filter(([name, { phone }]) => phone === Number(page.phone) && !(name in unsaved()))
      .sort(([, one], [, other]) => one.version - other.version)
      .pop() ?? [];
  return hand && { before: { [hand]: was }, fields: { seen: live.game.version } };
}

export function undo() {
  if (refusedHand() || memory.draft.cards.length) return takeOut();
  if (memory.draft.fixing) return cancel();
  const last = lastQueued() ?? lastSaved();
  if (!last) return;
  const fields = { seen: last.fields.seen, confirmed: "yes" };
  const hand = Object.keys(last.before).find((name) => !last.before[name]);
  const undone = hand && cardsAt(hand);
  send({ path: "hands", fields, hands: last.before, undoing: true });
  if (hand) open({ hand, chosen: true, undone });
}

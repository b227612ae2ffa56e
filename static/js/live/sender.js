// Runs the pure step for one club, on whichever page is open: stores its state and sends its requests.
import { clubAddress } from "../lib/addresses.js";
import { ask, isFinal } from "../lib/requests.js";
import { outlines } from "./state/seen.js";
import { step } from "./state/step.js";
import { isDurable } from "./storage/browser_storage.js";

/**
 * @import { Call } from "./outbox/sending.js"
 * @import { Kept, State } from "./state/state.js"
 * @import { News, Occasion, Tap } from "./state/step.js"
 *
 * @typedef {object} Running
 * @property {State} state
 * @property {boolean} isStored what is unsent would outlast the page
 * @property {(event: Tap | News, occasion?: Partial<Occasion>) => void} dispatch
 */

/**
 * Sending waits for a timer, since the next frame can do without it.
 * @param {string} clubId
 * @param {State} state
 * @param {ReturnType<typeof import("./storage/memory.js").clubMemory> | null} memory none for a TV
 * @param {(before: State, event: (Tap | News) & Partial<Occasion>) => void} onChange
 */
export function run(clubId, state, memory, onChange) {
  /** @type {Running} */
  const running = { state, isStored: true, dispatch };

  /** @type {Running["dispatch"]} */
  function dispatch(event, occasion = {}) {
    const before = running.state;
    const kept = memory?.news();
    if (kept) advance({ type: "kept", kept });
    advance({ ...occasion, ...event });
    running.isStored = !!memory?.write(running.state) && isDurable();
    onChange(before, { ...occasion, ...event });
  }

  /** @param {(Tap | News) & Partial<Occasion>} event */
  function advance(event) {
    const occasion = { at: Date.now(), uptime: performance.now(), luck: Math.random() };
    const stepped = step(running.state, { ...occasion, ...event });
    running.state = stepped.state;
    for (const call of stepped.requests) setTimeout(send, 0, call);
  }

  /** @param {Call} call */
  async function send(call) {
    const paths = { move: `table/${call.game}`, deal: "table" };
    const path = call.kind === "move" || call.kind === "deal" ? paths[call.kind] : call.kind;
    dispatch({ type: "answered", call, answer: await ask(clubAddress(clubId, path), call.body) });
  }

  return running;
}

/**
 * Asks the server which of the games that this phone has seen it has otherwise, or not at all.
 * @param {string} clubId
 * @param {Kept} kept
 * @returns {Promise<import("./outbox/resend.js").Comparison & { rejoin?: true, clubLost?: true }
 *   | null>} null for no answer. `rejoin`: the server has lost something, and this phone's place in
 *   the club with it
 */
export async function compareSeen(clubId, kept) {
  const same = { asked: outlines(kept), games: [], deleted: [], lost: [] };
  if (!same.asked.length) return same;
  const answer = await ask(clubAddress(clubId, "seen"), { games: same.asked });
  if (!isFinal(answer)) return null;
  return answer.status === 200 ? { ...same, ...answer.data } : same;
}

// The phone's clock beside the server's. Either may be wrong, and either may be set at any time.
import { notify } from "./state.js";

/**
 * @import { DealMove } from "../outbox/request.js"
 * @import { State } from "./state.js"
 *
 * @typedef {{ server: number, phone: number }} Clocks what both said when the server last gave its time
 */

const HOUR_MS = 3600 * 1000;
const LEEWAY_MS = 5 * 60 * 1000;
const JITTER_MS = 2000;

/**
 * @param {State} state
 * @param {string} time the server's, just now
 */
export function takeTime(state, time) {
  state.clocks = { server: Date.parse(time), phone: state.now };
  state.hasFreshTime = true;
}

/**
 * Says once that the clocks differ, and notes the deals that the phone's has gone back behind.
 * @param {State} state
 */
export function watchClocks(state) {
  for (const request of state.outbox) {
    if (request.kind === "deal" && request.dealtAt > state.now + LEEWAY_MS) request.setBack = true;
  }
  if (state.hasFreshTime && state.notice?.tag === "clocks" && state.clocks) {
    const isStillSo = Math.abs(state.clocks.server - state.clocks.phone - state.gapTold) <= HOUR_MS;
    if (!isStillSo) state.notice = null;
  }
  // The name form has no place for a notice.
  if (!state.clocks || !state.hasFreshTime || state.notice || state.view === "name") return;
  state.hasFreshTime = false;
  const gap = state.clocks.server - state.clocks.phone;
  if (Math.abs(gap) <= HOUR_MS) state.gapTold = 0;
  else if (Math.abs(gap - state.gapTold) > HOUR_MS) {
    state.gapTold = gap;
    notify(state, { tag: "clocks", ...state.clocks });
  }
}

/**
 * All that the phone knows of when it dealt: see services/play/deal_time.py.
 * @param {State} state
 * @param {DealMove} deal
 */
export function dealTime({ now, startedAt }, deal) {
  const { dealtAt, clocks, playedAt, setBack } = deal;
  return {
    ago: (now - dealtAt) / 1000,
    steady: Math.abs(Number(startedAt) - Number(deal.startedAt)) < JITTER_MS && !!startedAt,
    set_back: setBack,
    played_at: playedAt,
    ...(clocks && {
      heard_at: new Date(clocks.server).toISOString(),
      since_heard: (dealtAt - clocks.phone) / 1000,
    }),
  };
}

/**
 * With no server to judge. A person sees it, on the phone's list and in an import's preview.
 * @param {DealMove} deal
 */
export function likelyTime({ dealtAt, clocks, playedAt }) {
  if (playedAt) return Date.parse(playedAt);
  return clocks && dealtAt >= clocks.phone ? clocks.server + dealtAt - clocks.phone : dealtAt;
}

// `End the night` holds on this phone at once, and reaches the server when it can.
import { keep, recall } from "../live/storage/browser_storage.js";

/**
 * @import { Request } from "../live/outbox/request.js"
 * @import { Night } from "./score.js"
 * @typedef {{ date: string, at: number }} Ending
 */

const RESEND_MS = 2000;
const DAY_SECONDS = 24 * 60 * 60;

/**
 * @param {string} clubId
 * @param {(date: string, fields: Record<string, string>) => Promise<boolean>} tell false if there was no answer
 * @param {() => void} redraw
 */
export function endingKeeper(clubId, tell, redraw) {
  const key = `shark:ending:${clubId}`;
  /** @type {Ending | null} */
  let pending = recall(key);
  let isSending = false;
  let lastSent = Promise.resolve(true);

  /** @param {Ending | null} ending */
  function hold(ending) {
    pending = ending;
    keep(key, ending);
  }

  /** @param {Ending} ending */
  async function send(ending) {
    isSending = true;
    const ago = Math.min(Math.max(0, Math.floor((Date.now() - ending.at) / 1000)), DAY_SECONDS);
    lastSent = tell(ending.date, { ended: "yes", ago: String(ago) });
    const isAnswered = await lastSent;
    if (isAnswered && pending === ending) hold(null);
    setTimeout(
      () => {
        isSending = false;
        redraw();
      },
      isAnswered ? 0 : RESEND_MS,
    );
  }

  return {
    /** @param {Night} night */
    end(night) {
      hold({ date: night.date, at: Date.now() });
    },
    sendNow: () => pending && send(pending),
    /**
     * @param {Night} night
     * @returns {Promise<boolean>} whether the server has answered
     */
    async takeBack(night) {
      hold(null);
      await lastSent;
      return tell(night.date, { ended: "no" });
    },
    /**
     * Whether an ending waits to be sent. It goes after the games, which it must not find missing.
     * @param {Night} night
     * @param {Request[]} outbox
     */
    holds(night, outbox) {
      const endedAt = pending?.at ?? Infinity;
      const playedOn = outbox.some((each) => each.kind === "deal" && each.dealtAt > endedAt);
      if (playedOn || (pending && pending.date !== night.date)) hold(null);
      if (pending && !outbox.length && !isSending) send(pending);
      return !!pending;
    },
  };
}

// Simulated time, in milliseconds.
import { setImmediate as promisesSettled } from "node:timers/promises";

export class Clock {
  now = Date.UTC(2026, 8, 18, 18);
  #due = [];

  after(delay, action) {
    const at = this.now + delay;
    const later = this.#due.findIndex((each) => each.at > at);
    this.#due.splice(later < 0 ? this.#due.length : later, 0, { at, action });
  }

  /** Runs a generator that yields how long to wait. The result says when it has ended. */
  start(routine) {
    const progress = { done: false };
    const resume = () => {
      const { done, value } = routine.next();
      progress.done = done;
      if (!done) this.after(value, resume);
    };
    this.after(0, resume);
    return progress;
  }

  /** Runs until the routine ends. It throws what an action throws, or a promise leaves unhandled. */
  async run(routine) {
    const progress = this.start(routine);
    const rejections = [];
    const note = (error) => rejections.push(error);
    process.on("unhandledRejection", note);
    try {
      while (!progress.done) {
        const { at, action } = this.#due.shift();
        this.now = at;
        action();
        await promisesSettled();
        if (rejections.length) throw rejections[0];
      }
    } finally {
      await promisesSettled();
      process.off("unhandledRejection", note);
    }
  }
}

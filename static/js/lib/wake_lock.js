// Keeps the screen on. Plain HTTP has no wake lock, and a browser may refuse one.

export function keepScreenOn() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;

  async function request() {
    if (lock && !lock.released) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  // A hidden page loses its lock. Safari grants none until one has been asked for in a tap,
  // and on iOS a tap beside the controls is no click.
  for (const type of ["visibilitychange", "pageshow", "click", "touchend"])
    addEventListener(type, request, true);
  request();
}

/**
 * Fetches pages/keeper.js where it has work to do: on a secure origin, or for a phone that has
 * played. The game page looks after its own club, so there only another club's games count.
 */
export function callKeeper() {
  const ownKey = `shark:club:${document.documentElement.dataset.club}`;
  /** @param {string} key */
  const isWork = (key) =>
    document.body.dataset.table
      ? key.startsWith("shark:club:") && key !== ownKey
      : key.startsWith("shark:");
  try {
    if (isSecureContext || Object.keys(localStorage).some(isWork))
      import("../pages/keeper.js").catch(() => {});
  } catch {
    // With storage blocked, nothing can be kept.
  }
}

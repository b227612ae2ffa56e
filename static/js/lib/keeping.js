import { restoreStorage, storedKeys } from "../live/storage/browser_storage.js";

/**
 * Fetches pages/keeper.js where it has work to do: on a secure origin, or for a phone that has
 * played. The game page looks after its own club, so there only another club's games count.
 */
export async function callKeeper() {
  const ownKey = `shark:club:${document.documentElement.dataset.club}`;
  /** @param {string} key */
  const isWork = (key) =>
    !document.body.dataset.table || (key.startsWith("shark:club:") && key !== ownKey);
  await restoreStorage();
  if (isSecureContext || storedKeys().some(isWork)) import("../pages/keeper.js").catch(() => {});
}

// Has the browser keep the live page: the service worker, lasting storage and the home screen.
import { appAddress, fileAddress } from "../lib/addresses.js";

/**
 * The browser installs the worker anew if the server's differs by a byte, as after a release.
 * If that fails, the last worker stays, and the next page tries again.
 * @param {string} clubId
 */
export function installWorker(clubId) {
  const query = new URLSearchParams({ club: clubId, language: document.documentElement.lang });
  if (navigator.serviceWorker) register(appAddress(`worker.js?${query}`)).catch(() => {});
}

/** @param {string} address */
async function register(address) {
  const workers = navigator.serviceWorker;
  const greet = () => workers.controller?.postMessage(fileAddress(""));
  workers.addEventListener("controllerchange", greet);
  const registration = await workers.register(address);
  if (!registration.installing) await registration.update();
  greet();
  // Firefox asks its user, so there it waits until a game depends on it.
  if (!navigator.userAgent.includes("Firefox")) askToKeepStorage();
  const { active } = await workers.ready;
  // A worker's own claim misses a page that is loading just then.
  if (!workers.controller) active?.postMessage("claim");
  offerHomeScreen();
}

export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {string} clubId */
export async function removeWorker(clubId) {
  const registration = await navigator.serviceWorker?.getRegistration(appAddress(""));
  const script = registration?.active?.scriptURL;
  if (!script || new URL(script).searchParams.get("club") !== clubId) return;
  await registration.unregister();
  const own = (await caches.keys()).filter((name) =>
    name.startsWith(`shark ${registration.scope} `),
  );
  await Promise.all(own.map((name) => caches.delete(name)));
}

function offerHomeScreen() {
  if (!matchMedia("(display-mode: standalone)").matches)
    document.querySelector("#install")?.removeAttribute("hidden");
}

/** Only Chromium lets a page do the adding. Its own banner would cover the keys, so it is held back. */
export function catchInstallPrompt() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    const button = document.querySelector("#install button");
    if (!(button instanceof HTMLElement)) return;
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      /** @type {Event & { prompt(): void }} */ (event).prompt();
    };
  });
}

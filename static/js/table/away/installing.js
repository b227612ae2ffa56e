// Has the browser keep the table: the service worker, lasting storage and the home screen.

/**
 * The browser installs the worker anew if the server's differs by a byte, as after a release.
 * @param {string} address
 * @param {string} release the folder of this page's files
 */
export async function installWorker(address, release) {
  const workers = navigator.serviceWorker;
  const greet = () => workers.controller?.postMessage(release);
  workers.addEventListener("controllerchange", greet);
  const registration = await workers.register(address);
  if (!registration.installing) await registration.update();
  greet();
  // Firefox asks its user, so there it waits until a game depends on it.
  if (!navigator.userAgent.includes("Firefox")) askToKeepStorage();
  await workers.ready;
  offerHomeScreen();
}

export function askToKeepStorage() {
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * @param {string} clubId
 * @param {string} scope
 */
export async function removeWorker(clubId, scope) {
  const registration = await navigator.serviceWorker.getRegistration(scope);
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

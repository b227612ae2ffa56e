// The service worker. It keeps the pages and files in `kit`, once, as it is installed, and stores
// nothing that passes through. It changes no address: a kept page finds its own screen.

/**
 * @typedef {object} Kit as web/sync/service_worker.py writes it
 * @property {string} stamp differs whenever anything that is kept would
 * @property {string} language
 * @property {string} static the folder of this release's files
 * @property {string[]} files
 * @property {string} club its address
 * @property {Record<"live" | "unsent" | "rules", string>} pages
 */

/** @type {Kit} */
const kit = JSON.parse("KIT");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope).pathname;
// Caches belong to the origin, which may hold other apps.
const FAMILY = `shark ${worker.registration.scope} `;
const CACHE = FAMILY + kit.stamp;
const ANY_RELEASE = kit.static.replace(/[^/]+\/$/, "");

// The live page catches up by itself, so it waits little for a server that is slow. Home has less to show.
const LIVE_PATIENCE_MS = 1000;
const HOME_PATIENCE_MS = 3000;

worker.addEventListener("install", (event) =>
  event.waitUntil(keepAll().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(worker.clients.claim());
  if (event.data === kit.static) event.waitUntil(dropOldReleases());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.mode === "navigate") {
    if (request.method === "GET") event.respondWith(pageAt(request, address));
  } else if (address.pathname.startsWith(ANY_RELEASE)) {
    event.respondWith(
      caches.match(address.pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  }
});

/** All or nothing: if this fails, the browser keeps the last worker, with its own cache. */
async function keepAll() {
  const pages = await Promise.all(Object.values(kit.pages).map(downloadPage));
  const cache = await caches.open(CACHE);
  await cache.addAll(kit.files);
  await Promise.all(pages.map(({ address, response }) => cache.put(address, response)));
}

/** @param {string} address */
async function downloadPage(address) {
  const response = await fetch(address, {
    redirect: "error",
    headers: { "Accept-Language": kit.language },
  });
  const isCurrent = (await response.clone().text()).includes(kit.static);
  if (!response.ok || !isCurrent) throw new Error(`${address} is not as this release has it.`);
  return { address, response };
}

/** A page of this release has spoken. While any other is open, it may yet ask for a file of its own. */
async function dropOldReleases() {
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  const names = await caches.keys();
  if (open.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(
    names
      .filter((name) => name.startsWith(FAMILY) && name !== CACHE)
      .map((name) => caches.delete(name)),
  );
}

/**
 * The server's page if it comes in time, and else a kept one.
 * @param {Request} request
 * @param {URL} address
 */
async function pageAt(request, address) {
  const asked = fetch(request);
  const patience = patienceAt(address);
  const late = new Promise((resolve) => patience && setTimeout(resolve, patience));
  const response = await Promise.race([asked.catch(() => null), late]);
  if (response instanceof Response && !isProxysError(response)) return response;
  const own = Object.values(kit.pages).find((page) => page.split("?")[0] === address.pathname);
  const kept = await caches.match(own ?? kit.pages.live, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return asked;
  const headers = new Headers(kept.headers);
  // These addresses hold a key, which must reach no log.
  if (address.pathname.match(/\/(join|host|watch)\//))
    headers.set("Referrer-Policy", "strict-origin");
  return new Response(kept.body, { headers });
}

/**
 * 0 where only a failure brings a kept page.
 * @param {URL} address
 */
function patienceAt({ pathname, searchParams }) {
  if (searchParams.has("fresh")) return 0;
  if (pathname === ROOT) return HOME_PATIENCE_MS;
  const inClub = ["", "lobby", "seating", "tables", "table", "nights/tonight"];
  const isGame = /^games\/[^/]+$/.test(pathname.slice(ROOT.length));
  return isGame || inClub.some((path) => pathname === kit.club + path) ? LIVE_PATIENCE_MS : 0;
}

/**
 * As when nginx is up and the app is not. The app's own error pages carry its policy.
 * @param {Response} response
 */
function isProxysError(response) {
  return response.status >= 502 && !response.headers.has("Content-Security-Policy");
}

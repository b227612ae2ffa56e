// The service worker. Every page comes from the server, and a kept one stands in only when none does.
// It keeps the pages and files in `kit`, once, as it is installed. Nothing that passes through is stored.

/**
 * @typedef {"table" | "home" | "elsewhere" | "unsent" | "rules"} PageName
 * @typedef {object} Kit as web/sync/service_worker.py writes it
 * @property {string} stamp differs whenever anything that is kept would
 * @property {string} language
 * @property {string} static the folder of this release's files
 * @property {string[]} files
 * @property {string} probe an address that the server answers at once
 * @property {Record<PageName, string>} pages
 * @property {Record<"home" | "start" | "game" | "club" | "seating" | "invite", string>} routes
 */

/** @type {Kit} */
const kit = JSON.parse("KIT");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Caches belong to the origin, which may hold other apps.
const FAMILY = `shark ${worker.registration.scope} `;
const CACHE = FAMILY + kit.stamp;
const ANY_RELEASE = kit.static.replace(/[^/]+\/$/, "");

const PROBE_AFTER_MS = 300;
// The table is to be up within two seconds. Other pages have no use without the server, so they wait.
const HASTE_MS = 1000;
const PATIENCE_MS = 8000;
const SLOW_SPELL_MS = 60000;
let slowUntil = 0;

worker.addEventListener("install", (event) =>
  event.waitUntil(keepAll().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  if (event.data === kit.static) event.waitUntil(dropOldReleases());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") {
    if (mayStandIn(request, pathname)) event.respondWith(navigate(request, pathname));
  } else if (pathname.startsWith(ANY_RELEASE)) {
    event.respondWith(
      caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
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
 * Invites, uploads and other sites' forms go from the browser to the server untouched.
 * @param {Request} request
 * @param {string} path
 */
function mayStandIn(request, path) {
  if (path.startsWith(kit.routes.invite)) return !navigator.onLine;
  const isUpload = request.headers.get("Content-Type")?.startsWith("multipart/");
  return (
    request.method === "GET" ||
    (!isUpload && request.referrer.startsWith(worker.registration.scope))
  );
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function navigate(request, path) {
  const form = request.method === "POST" ? request.clone() : null;
  const name = standInFor(path);
  const asked = fetch(request);
  let patience = name === "elsewhere" || Date.now() < slowUntil ? PATIENCE_MS : HASTE_MS;
  // This one holds nothing that could be out of date.
  if (path === kit.pages.table) patience = PROBE_AFTER_MS;
  // The server may yet act on a form, so it is not given up lightly.
  if (form && path !== kit.routes.start) patience = PATIENCE_MS;
  const response = await Promise.race([asked.catch(() => null), silence(asked, patience)]);
  if (response && !isProxysError(response)) return response;
  if (name === "seating") return redirectTo(`${kit.pages.table}#seating${await namesIn(form)}`);
  // Reloading must not send the form again.
  if (form) return redirectTo(kit.pages.elsewhere);
  return (await keptPage(name)) ?? asked;
}

/**
 * @param {string} path
 * @returns {PageName | "seating"}
 */
function standInFor(path) {
  const { pages, routes } = kit;
  if (path === routes.home) return "home";
  if (path === routes.start || path === routes.seating) return "seating";
  if (path === routes.club || path.replace(/[^/]+$/, "GAME") === routes.game) return "table";
  const names = /** @type {PageName[]} */ (Object.keys(pages));
  return names.find((name) => pages[name].split("?")[0] === path) ?? "elsewhere";
}

/**
 * Gives null if the server says nothing at all. One that is only slow with this page is waited for.
 * @param {Promise<Response>} asked
 * @param {number} patience
 * @returns {Promise<Response | null>}
 */
async function silence(asked, patience) {
  const begun = Date.now();
  const settled = asked.catch(() => null);
  if (await Promise.race([settled.then(() => true), pause(PROBE_AFTER_MS)])) return settled;
  // After an upgrade the answer is 404, which shows a server just as well.
  const probe = fetch(kit.probe, { method: "HEAD", cache: "no-store" }).then(
    (response) => !isProxysError(response),
    () => false,
  );
  if (await Promise.race([probe, pause(patience - PROBE_AFTER_MS)])) return settled;
  // A late answer shows a network that is slow, not dead, so the next page waits for it.
  probe.then((answered) => {
    const took = Date.now() - begun;
    if (answered && took > HASTE_MS && took < PATIENCE_MS) slowUntil = Date.now() + SLOW_SPELL_MS;
  });
  return null;
}

/**
 * As when nginx is up and the app is not. The app's own error pages carry its policy.
 * @param {Response} response
 */
function isProxysError(response) {
  return response.status >= 502 && !response.headers.has("Content-Security-Policy");
}

/** @param {PageName} name */
async function keptPage(name) {
  const kept = await caches.match(kit.pages[name], { cacheName: CACHE, ignoreVary: true });
  if (!kept) return undefined;
  const headers = new Headers(kept.headers);
  // The address that it stands in for may hold a key, which must reach no log.
  if (name === "elsewhere") headers.set("Referrer-Policy", "strict-origin");
  return new Response(kept.body, { headers });
}

/**
 * What was typed on the server's seating page, for the phone's own.
 * @param {Request | null} form
 */
async function namesIn(form) {
  const names = new URLSearchParams();
  new URLSearchParams(await form?.text()).forEach((value, field) => {
    if (field.startsWith("player-") && value) names.append("name", value);
  });
  return `?${names}`;
}

/** @param {string} address */
function redirectTo(address) {
  return Response.redirect(new URL(address, location.href).href, 303);
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

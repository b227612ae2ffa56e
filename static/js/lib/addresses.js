// The app's addresses, which may all lie under a path.

/** @param {string} path */
export function appAddress(path) {
  return document.documentElement.dataset.root + path;
}

/**
 * @param {string} clubId
 * @param {string} path
 */
export function clubAddress(clubId, path = "") {
  return appAddress(`clubs/${clubId}/${path}`);
}

/**
 * @param {string} gameId
 * @param {string} path with its leading slash
 */
export function gameAddress(gameId, path = "") {
  return appAddress(`games/${gameId}${path}`);
}

/** @param {string} name of a file under static/ */
export function fileAddress(name) {
  return new URL(`../../${name}`, import.meta.url).pathname;
}

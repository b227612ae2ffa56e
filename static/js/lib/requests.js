// Asks the server, and never throws.

const PATIENCE_MS = 6000;

/** @typedef {{ status: number, data: any }} Answer */

/**
 * GETs, or with `fields` POSTs. Null when no JSON comes in time, as from a hotel's login page.
 * @param {string} address
 * @param {Record<string, string>} [fields]
 * @returns {Promise<Answer | null>}
 */
export async function ask(address, fields) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, {
      method: fields ? "POST" : "GET",
      headers: { Accept: "application/json" },
      body: fields && new URLSearchParams({ ...fields, csrf_token: csrfToken() }),
      signal: giveUp.signal,
    });
    return { status: response.status, data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function csrfToken() {
  return document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";
}

/**
 * Whether asking again would be pointless.
 * @param {Answer | null} answer
 * @returns {answer is Answer}
 */
export function isFinal(answer) {
  return !!answer && answer.status < 500 && answer.status !== 429;
}

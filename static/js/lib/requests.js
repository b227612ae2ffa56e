// Asks the server, and never throws.

const PATIENCE_MS = 6000;

/** @typedef {{ status: number, data: any }} Answer */

/**
 * GETs, or with a `body` POSTs it: as JSON, unless it is a form.
 * Null when no JSON comes in time, as from a hotel's login page.
 * @param {string} address
 * @param {object | URLSearchParams} [body]
 * @returns {Promise<Answer | null>}
 */
export async function ask(address, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, {
      headers: { Accept: "application/json" },
      ...(body && posting(body)),
      signal: giveUp.signal,
    });
    return { status: response.status, data: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {object | URLSearchParams} body */
function posting(body) {
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  if (body instanceof URLSearchParams) return { method: "POST", headers, body };
  const asJson = { ...headers, "Content-Type": "application/json" };
  return { method: "POST", headers: asJson, body: JSON.stringify(body) };
}

function csrfToken() {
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

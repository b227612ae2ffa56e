// "Who are you?" is the server's own form. Here it is fetched and sent without leaving the page.
import { find } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { ask } from "../lib/requests.js";

/** @import { Snapshot } from "../live/state/state.js" */

let isSending = false;
/** @type {URLSearchParams | undefined} what was sent for the form on show */
let sent;

/**
 * Null if the server is out of reach.
 * @param {string} address
 * @returns {Promise<string | null>}
 */
export async function fetchNameForm(address) {
  return (await ask(address))?.data.html ?? null;
}

/**
 * @param {string} html
 * @param {URLSearchParams} [fields] that led to it
 */
export function showNameForm(html, fields) {
  sent = fields;
  find("main").innerHTML = html;
  find("main [autofocus]")?.focus();
}

/**
 * Gives the server's state once it has taken the name. Until then it shows what the server asks.
 * @param {SubmitEvent} event
 * @returns {Promise<(Snapshot & { back: string | null }) | undefined>}
 */
export async function sendNameForm({ target, submitter }) {
  if (isSending) return undefined;
  const fields = new URLSearchParams();
  new FormData(/** @type {HTMLFormElement} */ (target)).forEach((value, name) =>
    fields.append(name, String(value)),
  );
  if (submitter instanceof HTMLButtonElement && submitter.name)
    fields.set(submitter.name, submitter.value);
  isSending = true;
  const answer = await ask(location.href, fields);
  isSending = false;
  if (answer?.data.club) return answer.data;
  if (answer?.data.html) showNameForm(answer.data.html, fields);
  else showProblem(answer?.data.detail ?? gettext("The server cannot be reached. Try again."));
  return undefined;
}

/** Has the menu's choice of language come back to the question on show, as on a plain page. */
export function carryQuestion() {
  if (!sent) return;
  const form = /** @type {HTMLFormElement} */ (find(".languages"));
  form.action += `?${new URLSearchParams({ again: location.pathname + location.search })}`;
  sent.forEach((value, name) =>
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value })),
  );
}

/** @param {string} text */
function showProblem(text) {
  const alert = find("main .alert") ?? document.createElement("p");
  alert.className = "alert";
  alert.setAttribute("role", "alert");
  alert.textContent = text;
  find("main").prepend(alert);
}

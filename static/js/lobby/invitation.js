// The QR code and the short code, as the server draws them. They are never stored on the phone.
import { clubAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { ask } from "../lib/requests.js";
import { page } from "../live/page.js";

/** @import { State } from "../live/state/state.js" */

// A code that the server gives out is good for ten minutes at least.
const RENEW_MS = 5 * 60 * 1000;
const RETRY_MS = 3000;

// It may name another of the server's addresses.
const query = location.search.match(/^\?at=.*/)?.[0] ?? "";
let html = document.querySelector(".invitation")?.innerHTML ?? "";
let invite = page.state?.club.invite;
let fetchedAt = html ? Date.now() : 0;
let renewAt = fetchedAt + RENEW_MS;

/**
 * What there is of it. It asks for a new one if that is due.
 * @param {State} state
 * @param {() => void} onRenewed
 */
export function invitation({ club, linked }, onRenewed) {
  const isDue = Date.now() > renewAt;
  // A code that has run out, or a key that was changed, would turn people away.
  if (club.invite !== invite || Date.now() > fetchedAt + 2 * RENEW_MS) html = "";
  if (linked && (isDue || club.invite !== invite)) renew(club.invite).then(onRenewed);
  const attributes = { "aria-label": gettext("Invite") };
  if (html) return h("section.invitation", { ...attributes, html });
  const why = gettext("No connection, so other phones cannot join. This one is enough to play.");
  return h(
    "section.invitation.none",
    { ...attributes, key: "none" },
    !linked && h("p.hint", {}, why),
  );
}

/** @param {string} current */
async function renew(current) {
  invite = current;
  renewAt = Date.now() + RETRY_MS;
  const answer = await ask(clubAddress(page.clubId, `invite${query}`));
  if (!answer?.data.html) return;
  // The picture's address is the same as before, and a page does not fetch one twice.
  html = answer.data.html.replace("qr.svg?", `qr.svg?invite=${current}&amp;`);
  fetchedAt = Date.now();
  renewAt = fetchedAt + RENEW_MS;
}

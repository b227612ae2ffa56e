// Shares a night or a game. It asks the server for no data.
import { h, patch } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { pictureOf } from "./picture.js";
import { posterOf, posterText } from "./poster.js";

/** @typedef {import("./poster.js").Shared} Shared */

const SHARK_PATIENCE_MS = 1000;

/**
 * Through the share sheet. Plain HTTP has none, and gets an image to hold or download.
 * @param {Shared} shared
 * @param {string} sharkAddress
 */
export async function sharePicture(shared, sharkAddress) {
  const poster = posterOf(shared);
  const address = pictureOf(poster, await loadShark(sharkAddress)).toDataURL("image/png");
  const { date } = "night" in shared ? shared.night : shared.game;
  const name = `shark-attack${date && `-${date}`}.png`;
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (char) => char.charCodeAt(0));
  const files = [new File([bytes], name, { type: "image/png" })];
  if (navigator.canShare?.({ files }) && (await wasTaken(navigator.share({ files })))) return;
  offer(
    h("img", { src: address, alt: poster.headline }),
    h("p.hint", {}, gettext("Hold the picture to share or save it.")),
    h("a.button.primary", { href: address, download: name }, gettext("Download")),
  );
}

/**
 * Onto the clipboard. Plain HTTP has none, and gets the text, selected.
 * @param {Shared} shared
 */
export async function shareText(shared) {
  const text = posterText(posterOf(shared));
  const copied = navigator.clipboard && (await wasTaken(navigator.clipboard.writeText(text)));
  const note = copied ? gettext("Copied. Paste it into your chat.") : gettext("Copy this text.");
  const dialog = offer(
    h("textarea", { readonly: "", rows: 12, "aria-labelledby": "share-note" }),
    h("p", { id: "share-note" }, note),
  );
  const box = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
  box.value = text;
  if (!copied) box.select();
}

/**
 * Closing the share sheet is an answer too. Anything else means that the browser would not.
 * @param {Promise<void>} attempt
 */
function wasTaken(attempt) {
  return attempt.then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/**
 * The picture does without the shark if the network does not bring it.
 * @param {string} address
 * @returns {Promise<HTMLImageElement | null>}
 */
function loadShark(address) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = address;
    setTimeout(resolve, SHARK_PATIENCE_MS, null);
  });
}

/** @param {...import("../lib/dom.js").Child} content */
function offer(...content) {
  // A double tap asks twice.
  document.querySelector("dialog.sharing")?.remove();
  const dialog = document.createElement("dialog");
  dialog.className = "sharing";
  dialog.setAttribute("aria-label", gettext("Share"));
  const close = h("button", {}, gettext("Close"));
  patch(dialog, [h("form.stack", { method: "dialog" }, ...content, close)]);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

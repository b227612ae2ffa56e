// The watch link's page: one button that shares the link, or else copies it.
import { find } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";
import { tendMenu } from "../lib/menu.js";

const link = find("#link");
const button = find("#share");
const canShare = "share" in navigator;

/** Plain HTTP has no clipboard, but most browsers still copy a selection there. */
function copy() {
  getSelection()?.selectAllChildren(link);
  find("#copied").textContent = document.execCommand("copy")
    ? gettext("Copied. Paste it into your chat.")
    : gettext("Copy this text.");
}

function share() {
  navigator.share({ url: link.textContent ?? "" }).catch((error) => {
    if (error.name !== "AbortError") copy();
  });
}

tendMenu();
button.textContent = canShare ? gettext("Share the link") : gettext("Copy the link");
button.addEventListener("click", canShare ? share : copy);
button.hidden = false;

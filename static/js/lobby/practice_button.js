// The way to the practice game, which leads back here.
import { appAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";

/** @param {string} back */
export function practiceButton(back) {
  const href = appAddress(`practice?back=${encodeURIComponent(back)}`);
  return h("a.button.to-practice", { href, role: "button" }, gettext("Try a practice game"));
}

// The way to the practice game, which leads back here.
import { appAddress } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";

/** @param {string} back */
export function practiceButton(back) {
  return h(
    "form.to-practice",
    { action: appAddress("practice") },
    h("button", { name: "back", value: back }, gettext("Try a practice game")),
  );
}

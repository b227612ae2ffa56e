// Puts a screen on the page, for a real game and a practice game alike.
import { find, patch } from "../lib/dom.js";

/** @param {ReturnType<typeof import("./view/screen.js").screenFor>} screen */
export function paint(screen) {
  const main = find("main");
  const hadFocus = main.contains(document.activeElement);
  const hadField = !!find("#typed");
  patch(find("#heading"), screen.heading);
  if (screen.main) patch(main, screen.main);
  main.className = screen.main ? screen.layout : "page";
  document.body.dataset.mode = screen.mode.tag;
  document.body.classList.toggle("refusing", "marked" in screen.mode);

  const field = document.querySelector("#typed");
  if (field instanceof HTMLInputElement && field.value !== screen.typed) field.value = screen.typed;
  if (field && !hadField) find("#typed").focus();
  else if (hadFocus && document.activeElement === document.body) focusPanel();
}

/** For a keyboard whose control has gone. Never a button: a space typed just then would press it. */
function focusPanel() {
  const panel =
    find("main [role=dialog]") ?? find(".question, .tray, .turns, .actions, .big-table");
  if (!panel) return;
  panel.tabIndex = -1;
  panel.focus({ preventScroll: true });
}

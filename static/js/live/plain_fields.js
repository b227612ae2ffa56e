// What was typed into the plain page, while the script was on its way, keeps its place.
import { lobbyOf } from "../lobby/list.js";
import { turnOfKey } from "../rules/sheet.js";
import { boxes, typeIn } from "./input.js";
import { phone, toggle } from "./phone.js";

/** To be read before the first screen is drawn over them. */
export function plainFields() {
  // The server's question about a form that was sent has the names as its own.
  const isSentBack = !!document.querySelector("#seats .alert");
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("#plain-hand, #seats input:not([type=hidden])"),
  ]);
  return fields.map((field) => ({
    field,
    hasFocus: field === document.activeElement,
    isChanged:
      isSentBack ||
      (field.type === "checkbox"
        ? field.checked !== field.defaultChecked
        : field.value !== field.defaultValue),
  }));
}

/** @param {ReturnType<typeof plainFields>} plain */
export function takeTyping(plain) {
  let focus = () => {};
  for (const [index, { field, hasFocus, isChanged }] of plain.entries()) {
    const { id, name, value, checked, selectionStart, selectionEnd } = field;
    if (id === "plain-hand") {
      if (isChanged) takeHand(name, value);
    } else if (name === "jokers") {
      if (isChanged) phone.dispatch({ type: "lobby", act: "rule", rule: name, value: checked });
    } else {
      // The plain form has more boxes than the lobby.
      const { length } = lobbyOf(phone.state).rows;
      const row = Math.min(index, length);
      if (row < length ? isChanged : (isChanged && value) || hasFocus)
        phone.dispatch({ type: "lobby", act: "type", row, value });
      if (!hasFocus) continue;
      focus = () => {
        boxes()[row]?.focus();
        boxes()[row]?.setSelectionRange(selectionStart, selectionEnd);
      };
    }
  }
  focus();
}

/**
 * @param {string} name of the field, which holds the turn
 * @param {string} text
 */
function takeHand(name, text) {
  toggle("typing");
  phone.dispatch({ type: "seat", turn: turnOfKey(name.replace("hand-", "")) });
  typeIn(text);
}

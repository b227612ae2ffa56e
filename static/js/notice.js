// Shows the oldest refusal with the ways on from it. Only a tap makes it go away.
import { mend } from "./entry.js";
import { memory } from "./memory.js";
import { send } from "./outbox.js";
import { words } from "./pad.js";
import { $, element } from "./page.js";

let shownId;

export function drawNotice() {
  const [request] = memory.refused;
  if (request?.id === shownId) return;
  shownId = request?.id;
  document.body.classList.toggle("refused", !!request);
  if (!request) return $("#notice").replaceChildren();

  const { problem, path, fields, hands, typed } = request;
  const dismiss = () => memory.refused.shift();
  const again = (more) => () => {
    dismiss();
    send({ path, fields: { ...fields, ...more }, hands, typed });
  };
  const choices = (problem.offers ?? []).map((offer) => [
    offer.label,
    offer.hand ? () => mend(offer.hand) : again({ [offer.field]: offer.value }),
    offer.note,
  ]);
  if (!problem.offers && path === "hands") choices.push([words.retry, again()]);
  if (problem.code === "changes_outcome") choices.push([words.another, () => mend(null)]);
  choices.push([words.discard, dismiss]);

  const buttons = choices.map(([label, onclick, note = ""]) =>
    element("button", { type: "button", onclick, className: note && "explained" }, element("span", {}, label, element("small", {}, note))),
  );
  $("#notice").replaceChildren(element("p", {}, problem.detail), element("div", { className: "row" }, ...buttons));
  $("#notice").scrollIntoView({ block: "nearest" });
}

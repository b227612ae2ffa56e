// What the phone says after it has taken something back or put something aside.
import { gettext, isolated } from "../../lib/gettext.js";
import { cardsText, nameAt } from "./labels.js";

/**
 * @import { Move } from "../outbox/request.js"
 * @import { Sheet } from "../../rules/sheet.js"
 * @import { Notice } from "../state/state.js"
 */

/**
 * @param {Sheet} sheet
 * @param {Notice} notice
 */
export function noticeText(sheet, notice) {
  if ("draft" in notice) {
    const { cards, text, player } = notice.draft;
    const name = nameAt(sheet, sheet.players.findIndex(({ id }) => id === player) + 1);
    const values = { name, cards: text ? isolated(text) : cardsText(cards) };
    if (notice.tag === "parked") return gettext("%(name)s’s %(cards)s are kept for later.", values);
    return gettext("Not saved: %(cards)s is not a whole hand.", values);
  }
  switch (notice.tag) {
    case "undone":
      return undoneText(sheet, notice.move);
    case "removed":
      return gettext("Taken back: %(cards)s", { cards: cardsText(notice.cards) });
    case "repeated":
      return gettext("%(name)s’s %(cards)s is in already.", {
        name: nameAt(sheet, notice.seat),
        cards: cardsText(notice.cards),
      });
    case "tie-gone":
      return gettext("Another phone settled that tie first, and its choice stands.");
    case "too-few":
      return gettext("Too few players are left. Change the seats.");
    case "dealt-elsewhere":
      return gettext("Another phone has just started a game.");
    case "refused":
      return notice.detail;
    case "clocks":
      return gettext("A clock is wrong. Phone: %(phone)s. Server: %(server)s.", {
        phone: timeSaid(notice.phone),
        server: timeSaid(notice.server),
      });
    case "needs-server":
      return gettext("That needs the server, which is out of reach. You can play on here.");
    default:
      return gettext("This phone has nothing to undo in this game.");
  }
}

/** @param {number} time */
function timeSaid(time) {
  const { locale } = document.documentElement.dataset;
  return new Date(time).toLocaleString(locale, { dateStyle: "short", timeStyle: "short" });
}

/**
 * @param {Sheet} sheet
 * @param {Move} move what Undo has done
 */
function undoneText(sheet, { kind, hands }) {
  if (kind === "undeal") return gettext("The new game is taken back.");
  if (kind === "amend" || kind === "left") return gettext("The change to the game is taken back.");
  if (!hands.length) return gettext("The tie-break is taken back.");
  const first = Math.min(...hands.map(({ round }) => round));
  const named = kind === "restore" ? hands.filter(({ round }) => round === first) : hands;
  const sentences = named.map(({ seat, cards, was }) => {
    const values = { name: nameAt(sheet, seat), cards: cardsText(cards ?? was ?? []) };
    if (cards) return gettext("%(name)s has %(cards)s again.", values);
    return gettext("Taken back: %(name)s’s %(cards)s.", values);
  });
  if (named.length < hands.length) sentences.push(gettext("The later hands are back too."));
  return sentences.join(" ");
}

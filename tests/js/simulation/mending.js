// How people put a wrong hand right: by Undo, by taking it back, or card by card in the tray.
import { covers, differences } from "./cards.js";
import { heldIn } from "./oracle.js";
import { answer } from "./questions.js";
import { hasKeys, screenOf, tableOf, trayOf } from "./sight.js";

export function noticeLater(person, task) {
  person.typos++;
  person.clock.after(person.chance.between(1000, 40000), () => {
    person.typos--;
    person.tasks.push({ ...task, mends: true });
  });
}

/** They see their typo on the screen, and tap Undo. */
export function* takeBackTypo(person, task, cards) {
  person.habit.expected = null;
  person.tasks.unshift({ ...task, mends: true });
  yield person.chance.between(450, 3000);
  if (!person.page.isOpen || person.game !== task.game || trayOf(person.page).length) return;
  if (screenOf(person.page) === "refused" || !covers(cards, heldIn(person.phone.sheet, task)))
    return;
  person.oracle.count("undos");
  person.oracle.release(person.phone.number, cards);
  if (yield* person.thumb.tap(person.thumb.find(".undo"))) yield* tapAgain(person, task);
}

/** After taking a hand back, they tap its three cards into whatever keys there are. */
function* tapAgain(person, turn) {
  yield* person.pause();
  if (!person.page.isOpen) return;
  if (screenOf(person.page) === "refused" && !hasKeys(person.page)) {
    if ((yield* answer(person))?.tag !== "agree") return;
    yield* person.pause();
  }
  if (screenOf(person.page) !== "entering" || trayOf(person.page).length) return;
  person.habit.stayOn(turn);
  person.tell(`taps ${turn.round}-${turn.seat} again`);
  yield* person.tapHand({ ...turn, cards: person.oracle.realCards(turn), mends: true });
}

/** Opens a wrong hand, from its seat or from the list of all the cards. */
export function* correct(person, table, turn) {
  const { thumb } = person;
  person.oracle.count("corrections");
  person.tell(`corrects ${turn.round}-${turn.seat}`);
  person.habit.expected = null;
  let hand = table?.round === turn.round && thumb.find(`#seat-${turn.seat}`);
  if (!hand) {
    if (!(yield* thumb.tap(thumb.find("#correct"), { mayBounce: false }))) return;
    yield* person.pause();
    hand = thumb.find(`#hand-${turn.round}-${turn.seat}`);
  }
  if (!(yield* thumb.tap(hand))) return;
  yield* person.pause();
  const takeBack = thumb.buttonFor(({ type }) => type === "take-back");
  const tray = trayOf(person.page);
  if (takeBack && !person.oracle.isTrue(turn, tray) && person.chance.happens(0.5)) {
    person.oracle.count("hands taken back");
    person.oracle.release(person.phone.number, tray);
    if (yield* thumb.tap(takeBack)) yield* tapAgain(person, turn);
  } else if (screenOf(person.page) === "correcting") yield* mendTray(person, turn);
}

/** The list of all the cards is open, for them to find the older hand at fault. */
export function* mendFromList(person) {
  yield* person.pause();
  const turn =
    person.page.isOpen && person.amiss().find((each) => heldIn(person.phone.sheet, each));
  if (turn && (yield* person.thumb.tap(person.thumb.find(`#hand-${turn.round}-${turn.seat}`))))
    yield* mendTray(person, turn);
}

/** With an eye on the tray: takes out what is wrong, and taps what is missing. */
export function* mendTray(person, turn) {
  const { thumb, page, game } = person;
  const real = person.oracle.realCards(turn);
  const round = tableOf(page)?.round;
  person.oracle.count("trays mended");
  for (;;) {
    yield* person.pause();
    if (!page.isOpen || !hasKeys(page) || person.game !== game || tableOf(page)?.round !== round)
      return false;
    const tray = trayOf(page);
    const { wrong, missing } = differences(tray, real);
    if (!wrong.length) {
      if (!missing.length) return false;
      return yield* thumb.tapCards(missing, person.noting(turn, [...tray, ...missing]));
    }
    const slot = page.document.querySelectorAll("#slots .slot")[tray.indexOf(wrong[0])];
    if (!(yield* thumb.tap(slot))) return false;
  }
}

// What people do when the deck rules out a hand that they have just tapped.
import { covers, differences, rankAlone } from "./cards.js";
import { answer, questionOn } from "./questions.js";
import { markedIn, trayOf } from "./sight.js";

/** They know a refused hand by its cards. */
export function refusedTurn(person) {
  const tray = trayOf(person.page);
  const known = person.tapped.findLast(({ cards }) => covers(cards, tray));
  return known?.turn ?? { ...questionOn(person).request.hands.at(-1), game: person.game };
}

/** A red refusal, with the hand in the tray and the keys below it. */
export function* meetRefusal(person, turn) {
  const { chance, oracle } = person;
  const tray = trayOf(person.page);
  const real = oracle.realCards(turn) ?? [];
  const { wrong, missing } = differences(tray, real);
  const asTapped = (cards) =>
    tray.every((card) => card === rankAlone(card)) ? cards.map(rankAlone) : cards;
  oracle.count(
    tray.some((card) => card !== rankAlone(card)) ? "refusals with suits" : "refusals by rank",
  );
  oracle.release(person.phone.number, tray);
  person.tell(`sees ${tray} refused for ${turn.round}-${turn.seat}`);
  // With nothing wrong in their own hand, they soon look for the older one.
  if (!real.length || (!wrong.length && chance.happens(0.7))) return yield* answer(person);

  person.habit.stayOn(turn);
  let cards = asTapped(real);
  if (wrong.includes(markedIn(person.page)) && chance.happens(0.4)) {
    oracle.count("refusals met with the right card");
    cards = asTapped(missing);
  } else if (chance.happens(0.5)) {
    oracle.count("refusals cleared");
    if (!(yield* clearRefusal(person))) return;
  } else oracle.count("refusals tapped over");
  const isWhole = yield* person.thumb.tapCards(cards, person.noting(turn, asTapped(real)));
  const save = person.thumb.buttonFor(
    ({ choice }) => choice?.tag === "save" && covers(real, choice.cards),
  );
  if (save) {
    yield* person.pause();
    if (chance.happens(0.5)) yield* person.thumb.tap(save);
  }
  yield* person.afterHand(turn, isWhole);
}

function* clearRefusal(person) {
  const discard = person.thumb.buttonFor(({ choice }) => choice?.tag === "discard");
  if (discard && person.chance.happens(0.5)) return yield* person.thumb.tap(discard);
  for (let taps = 0; taps < 4 && trayOf(person.page).length; taps++) {
    if (!(yield* person.thumb.tap(person.thumb.find(".undo")))) return false;
    yield* person.pause();
  }
  return !trayOf(person.page).length;
}

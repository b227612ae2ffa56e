// All that someone takes in while entering cards: keys, card faces, seats, a refusal, a result.
// No name, heading or sentence is among it.

const SUITS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

function cardOn(face) {
  const [, rank, pip] = face.textContent.match(/^(\w+)(.?)/);
  return pip === "★" ? `JOKER=${rank}` : rank + (SUITS[pip] ?? "");
}

const cardsIn = (element) => [...(element?.querySelectorAll(".card") ?? [])].map(cardOn);

/** The keys, or the joker's numbers in their place. */
export const hasKeys = ({ document }) => !!document.querySelector(".pad");

export const shieldOn = ({ document }) => document.querySelector(".shield");

/** Each kind of screen has a look of its own. */
export const screenOf = ({ document }) => document.body.dataset.mode;

export const trayOf = ({ document }) => cardsIn(document.querySelector("#slots"));

/** The card that a refusal has marked. */
export const markedIn = ({ document }) => cardsIn(document.querySelector(".slot.wrong"))[0];

/** The tiles of the seats that are still in, each with its hand if it shows one. */
export function tableOf({ document }) {
  const tiles = [...document.querySelectorAll(".seats .seat")];
  const seats = [];
  const hands = {};
  for (const [index, tile] of tiles.entries()) {
    if (tile.classList.contains("eaten")) continue;
    seats.push(index + 1);
    const cards = cardsIn(tile.querySelector(".cards"));
    if (cards.length) hands[index + 1] = cards;
  }
  return tiles.length ? { round: tiles.length - seats.length + 1, seats, hands } : null;
}

/** Between hands, people do read. */
export function namesIn(element, selector) {
  return [...element.querySelectorAll(selector)].map(({ textContent }) => textContent);
}

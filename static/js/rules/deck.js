// Could one deck have dealt the cards on a sheet? scorekeeper/game/deck.py has the model.
import { JOKER, SUITS, rankOf, suitOf } from "./cards.js";
import { finalRound, handsOn, sameTurn } from "./sheet.js";

/**
 * @import { Card } from "./cards.js"
 * @import { Rules, Sheet, Turn } from "./sheet.js"
 * @typedef {"gone" | "back" | "final"} Pile laid for good, shuffled back for the final, or laid in it
 * @typedef {Turn & { card: Card, pile: Pile }} Laid
 *
 * @typedef {object} Clash
 * @property {"no-jokers" | "twice" | "out" | "too-many"} why
 * @property {Laid} laid the card that cannot have been dealt
 * @property {Turn[]} holders the other hands, any of which may hold the typo
 */

export const JOKERS = 2;
export const DEALS = ["classic", "finalists", "fresh", "reshuffle"];

/**
 * Every card on the sheet, with the pile that the deal puts it in.
 * @param {Sheet} sheet
 * @returns {Laid[]}
 */
function laidCards(sheet) {
  const finalists = sheet.rounds[finalRound(sheet) - 1]?.seats;
  return handsOn(sheet).flatMap(({ round, seat, cards }) => {
    /** @type {Pile} */
    let pile = "gone";
    const returnsUnder = finalists?.includes(seat) ? "finalists" : "fresh";
    if (round === finalRound(sheet)) pile = "final";
    else if (finalists && sheet.rules.deal === returnsUnder) pile = "back";
    return cards.map((card) => ({ round, seat, card, pile }));
  });
}

/**
 * For each card or rank that cannot be laid in this turn, the card that took it.
 * @param {Sheet} sheet
 * @param {Turn} turn
 */
export function cardsOut(sheet, turn) {
  const { deal } = sheet.rules;
  const inFinal = turn.round === finalRound(sheet);
  /** @param {Laid} laid */
  const isInTheWay = (laid) => {
    if (laid.round === turn.round) return laid.seat !== turn.seat;
    if (deal === "reshuffle" || laid.round > turn.round) return false;
    return !(inFinal && laid.pile === "back");
  };
  /** @type {Record<string, Laid>} */
  const out = {};
  /** @type {Record<string, number>} */
  const left = {};
  for (const laid of laidCards(sheet).filter(isInTheWay)) {
    const rank = rankOf(laid.card);
    if (suitOf(laid.card)) out[laid.card] = laid;
    left[rank] = (left[rank] ?? capacity(rank, sheet.rules)) - 1;
    if (left[rank] > 0) continue;
    for (const suit of ["", ...SUITS]) out[rank + suit] ??= laid;
  }
  return out;
}

/**
 * Why the sheet cannot have been dealt, blaming one of the `recent` hands where it can.
 * @param {Sheet} sheet
 * @param {Turn[]} recent
 * @returns {Clash | null}
 */
export function findClash(sheet, recent = []) {
  /** @param {Laid} laid */
  const isRecent = (laid) => Number(recent.some((turn) => sameTurn(turn, laid)));
  /** @type {Map<string, Laid[]>} */
  const groups = new Map();
  for (const laid of laidCards(sheet).sort((one, other) => isRecent(one) - isRecent(other))) {
    const deck = sheet.rules.deal === "reshuffle" ? laid.round : 0;
    const key = `${rankOf(laid.card)} ${deck}`;
    groups.set(key, [...(groups.get(key) ?? []), laid]);
  }
  for (const group of groups.values()) {
    const most = capacity(rankOf(group[0].card), sheet.rules);
    if (fits(group, most)) continue;
    const count = group.findIndex((_, index) => !fits(group.slice(0, index + 1), most));
    return explainClash(group[count], group.slice(0, count), most);
  }
  return null;
}

/**
 * The smallest changes of rules under which all these sheets could have been dealt.
 * @param {Sheet[]} sheets
 * @returns {Rules[]}
 */
export function rulesThatFit(sheets) {
  const [{ rules, players }] = sheets;
  const deals = players.length > 4 ? ["reshuffle"] : DEALS;
  const withJokers = [{ ...rules, jokers: true }];
  const otherDeals = deals.map((deal) => ({ ...rules, deal }));
  const both = deals.map((deal) => ({ ...rules, deal, jokers: true }));
  for (const candidates of [withJokers, otherDeals, both]) {
    const fitting = candidates.filter((rules) =>
      sheets.every((sheet) => !findClash({ ...sheet, rules })),
    );
    if (fitting.length) return fitting;
  }
  return [];
}

/**
 * @param {string} rank
 * @param {Rules} rules
 */
function capacity(rank, rules) {
  if (rank !== JOKER) return SUITS.length;
  return rules.jokers ? JOKERS : 0;
}

/**
 * Whether `most` cards of one rank are enough for this group of that rank.
 * @param {Laid[]} group
 * @param {number} most
 */
function fits(group, most) {
  if (group.length <= most && new Set(group.map(({ card }) => card)).size === group.length)
    return true;
  /** @param {Pile} pile */
  const suitsIn = (pile) =>
    group.filter((laid) => laid.pile === pile).map((laid) => suitOf(laid.card));
  const [gone, back, final] = [suitsIn("gone"), suitsIn("back"), suitsIn("final")];
  // A card that is gone for good is another card than any that is laid before or after it.
  for (const together of [gone.concat(back), gone.concat(final)]) {
    const named = together.filter(Boolean);
    if (together.length > most || new Set(named).size < named.length) return false;
  }
  // A card that came back may be laid again, so only its different suits take up room.
  return gone.length + new Set(back.concat(final).filter(Boolean)).size <= most;
}

/**
 * @param {Laid} laid
 * @param {Laid[]} earlier
 * @param {number} most
 * @returns {Clash}
 */
function explainClash(laid, earlier, most) {
  if (!most) return { why: "no-jokers", laid, holders: [] };
  const twin = earlier.find((each) => each.card === laid.card && !fits([each, laid], most));
  if (twin && sameTurn(twin, laid)) return { why: "twice", laid, holders: [] };
  if (twin) return { why: "out", laid, holders: [{ round: twin.round, seat: twin.seat }] };
  // Any card whose removal would make room may be the typo.
  const suspects = earlier.filter((each) =>
    fits([...earlier.filter((other) => other !== each), laid], most),
  );
  /** @type {Turn[]} */
  const holders = [];
  for (const { round, seat } of suspects.length ? suspects : earlier) {
    const turn = { round, seat };
    if (![laid, ...holders].some((known) => sameTurn(known, turn))) holders.push(turn);
  }
  return { why: "too-many", laid, holders };
}

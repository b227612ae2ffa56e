// What this phone has done and the server has not confirmed. These forms are stored: see storage/memory.js.

/**
 * @import { Person } from "../../lib/names.js"
 * @import { Card } from "../../rules/cards.js"
 * @import { Review } from "../../rules/corrections.js"
 * @import { Clash } from "../../rules/deck.js"
 * @import { Clocks } from "../state/clocks.js"
 * @import { Round, Rules, Sheet, Turn } from "../../rules/sheet.js"
 *
 * @typedef {object} Addressed
 * @property {string} player who had the seat at the first tap
 * @property {Card[] | null} was the hand that the person saw there
 * @property {number} seen the game's version at the first tap
 * @typedef {Turn & Addressed & { cards: Card[] | null }} Hand null cards take a hand back
 *
 * @typedef {{ kind: "hands", rules?: Partial<Rules> }} HandsMove
 * @typedef {{ kind: "tie", round: number, eaten: number, was: number | null }} TieMove
 * @typedef {{ kind: "amend", rules?: Partial<Rules>, abandoned?: boolean }} AmendMove
 * @typedef {{ kind: "left", seat: number, player: string, gone: boolean }} LeftMove
 * @typedef {{ kind: "restore", rules: Rules, rounds: Round[], left?: Turn[], from: string, resends?: Sheet }} RestoreMove
 *   Puts back an earlier sheet. `from` is the fingerprint of the one that it expects to find.
 *   `resends` is the copy of the game that the server has lost, if that is what it puts back.
 * @typedef {object} DealMove
 * @property {"deal"} kind
 * @property {string} after the game whose rematch it is, if any
 * @property {number} dealtAt by the phone's clock
 * @property {Clocks | null} [clocks] as the phone then knew them
 * @property {number} [startedAt] the state's, at that time
 * @property {boolean} [setBack] the phone's clock has since been behind `dealtAt`
 * @property {string} [playedAt] its time as the server once had it, or as a person has chosen it
 * @property {Round["hands"]} [opening] only of a game that the server has lost: its first round
 * @property {number} [latest] the serial of the newest game that the phone knew of
 * @property {boolean} onward it knew that `after` had a rematch
 * @property {string[]} [apart] the games that the table says it is not
 * @property {boolean} [byName] a player whom the club has lost is to be made anew
 * @property {boolean} [reseated] it comes from the lobby, as do the rest
 * @property {Person[]} [waiting]
 * @property {string[]} [gone]
 * @property {Pick<Sheet, "players" | "rules" | "dealer">[]} [others] the tables dealt with it
 * @property {number} [place] how many of those come before it
 * @typedef {{ kind: "undeal", key: string, after: string }} UndealMove
 *   Takes back the game that this phone dealt under the id `key`. It is a move in the game `after`.
 * @typedef {(HandsMove | TieMove | AmendMove | LeftMove | RestoreMove | DealMove | UndealMove) & { hands: Hand[] }} Move
 *
 * @typedef {object} Envelope
 * @property {string} id
 * @property {string} game
 * @property {number} [sentAt] the version that it was last sent against; on no other can it land
 * @property {Problem} [doubt] a question that only a person can settle
 * @property {string} [agreed] the changed result that the person has accepted
 * @property {string} [undoes] the id of the action that it takes back
 * @property {number} [reopens] the round which that action closed
 * @property {boolean} [told] the person has been told what it took back
 * @property {number} [rivalAt] the version at which a deal last found another phone's rematch
 * @typedef {Move & Envelope} Request
 *
 * @typedef {{ date: string, at: string }} Dating a night, and a time in it
 * @typedef {{ tag: "refused", detail: string, gone: boolean, seat?: number, nights?: Dating[], aside?: boolean }} Refusal
 *   The server's. It no longer has the game, if that is `gone`, or else perhaps the player in `seat`.
 *   Or it cannot tell on which of the `nights` the game was dealt.
 * @typedef {Review & { terms: string }} Outcome
 * @typedef {(
 *   | { tag: "impossible", clash: Clash, fixes: Rules[] }
 *   | { tag: "outcome", outcomes: Outcome[] }
 *   | { tag: "stale" | "replace" | "eaten" | "unplayed" | "new-player" | "unsent", hand: Hand }
 *   | { tag: "abandoned" | "tie-gone" | "cannot-leave" }
 *   | Refusal
 *   | { tag: "rival", rival: Sheet }
 * )} Problem `unplayed`: the round before the hand's has been opened again.
 *   `unsent`: an earlier release left the hand, and its person has yet to say where it belongs.
 */

/**
 * Whether the server may yet store the request, as far as this phone knows.
 * @param {Request} request
 * @param {Sheet} game
 */
export function mayStillLand(request, game) {
  return request.sentAt === game.version;
}

/** @param {Request} request */
export function isRefused({ doubt }) {
  return doubt?.tag === "refused";
}

/**
 * Whether its person has put off the question.
 * @param {Request} request
 */
export function isAside({ doubt }) {
  return doubt?.tag === "refused" && !!doubt.aside;
}

/** @param {{ outbox: Request[] }} kept */
export function gamesAside({ outbox }) {
  return outbox.filter(isAside).map(({ game }) => game);
}

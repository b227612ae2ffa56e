// What a phone says that is no move in a game: of the night, of a guest, or that someone has gone.
import { eveningOf } from "../../night/evening.js";
import { notify } from "../state/state.js";

/**
 * @import { Answer } from "../../lib/requests.js"
 * @import { State } from "../state/state.js"
 * @import { Call } from "./sending.js"
 *
 * @typedef {{ target?: number | null, word?: boolean | null }} Word what is left out stays as it is
 * @typedef {(
 *   | { kind: "night", said: Word }
 *   | { kind: "claim", said: { guest: string, mine: boolean } }
 *   | { kind: "presence", said: { player: string, here: boolean } }
 * )} Saying
 * @typedef {Saying & { id: string, date: string, seen?: number }} Errand
 *   `seen` is the version of the night of `date` that it was last sent against, or is to be.
 */

/**
 * It holds on this phone at once.
 * @param {State} state
 * @param {Saying} saying
 */
export function say(state, saying) {
  const id = `${state.freshId}-${state.errands.length}`;
  state.errands.push({ ...saying, id, date: state.club.night.date });
}

/**
 * @param {State} state
 * @returns {Call | null}
 */
export function errandCall(state) {
  const { night } = state.club;
  const [errand] = state.errands;
  if (!errand) return null;
  const { date } = errand;
  // It keeps its version until the server answers, so a copy cannot undo what was said since.
  errand.seen ??= date === night.date ? night.version : 0;
  const body = { ...errand.said, date, seen: errand.seen };
  return { kind: errand.kind, id: errand.id, game: "", seen: 0, body };
}

/**
 * Forgets a word whose answer was lost, once the stream shows that it has arrived.
 * @param {State} state
 */
export function pruneErrands({ errands, club: { night } }) {
  const [errand] = errands;
  if (errand?.kind !== "night" || errand.date !== night.date) return;
  const { target = night.target, word = night.word } = errand.said;
  const isIn = target === night.target && word === night.word;
  if (isIn && night.version > (errand.seen ?? Infinity)) errands.shift();
}

/**
 * The stream may be behind the answer, so the club is put right here.
 * @param {State} state
 * @param {Call} call
 * @param {Answer} answer
 */
export function errandAnswered(state, call, { data: { saved, version, detail } }) {
  const errand = state.errands.find(({ id }) => id === call.id);
  if (!errand) return;
  if (saved === false) {
    errand.seen = version;
    return;
  }
  state.errands = state.errands.filter((each) => each !== errand);
  const { night, guests } = state.club;
  if (!saved) notify(state, { tag: "refused", detail });
  else if (errand.kind === "night" && errand.date === night.date && version > night.version)
    Object.assign(night, errand.said, { version });
  else if (errand.kind === "claim") {
    const guest = guests.find(({ id }) => id === errand.said.guest);
    if (guest) guest.claimedBy = errand.said.mine ? state.me : null;
  } else if (errand.kind === "presence" && errand.date === night.date && version > night.version) {
    const { here, gone, seatings } = eveningOf({
      ...state,
      games: {},
      outbox: [],
      errands: [errand],
    });
    const places = seatings.map((ids) => ids.map((id) => here.findIndex((each) => each.id === id)));
    Object.assign(state.club, { here, gone, seatings: places });
  }
}

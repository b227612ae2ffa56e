// What a phone says that is no move in a game: of the night, a guest or a face, or who has gone.
import { eveningOf } from "../../night/evening.js";
import { notify } from "../state/state.js";

/**
 * @import { Answer } from "../../lib/requests.js"
 * @import { Face } from "../../rules/faces.js"
 * @import { State } from "../state/state.js"
 * @import { Call } from "./sending.js"
 *
 * @typedef {{ target?: number | null, word?: boolean | null }} Word what is left out stays as it is
 * @typedef {(
 *   | { kind: "night", said: Word }
 *   | { kind: "claim", said: { guest: string, mine: boolean } }
 *   | { kind: "presence", said: { player: string, here: boolean } }
 *   | { kind: "face", said: { player: string } & Face }
 * )} Saying
 * @typedef {Saying & { id: string, date: string }} Errand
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
export function errandCall({ errands: [errand] }) {
  if (!errand) return null;
  const { kind, id, date, said } = errand;
  return { kind, id, game: "", seen: 0, body: { ...said, date, key: id } };
}

/**
 * The stream may be behind the answer, so the club is put right here.
 * @param {State} state
 * @param {Call} call
 * @param {Answer} answer
 */
export function errandAnswered(state, call, { status, data: { version, detail } }) {
  const errand = state.errands.find(({ id }) => id === call.id);
  if (!errand) return;
  state.errands = state.errands.filter((each) => each !== errand);
  if (status !== 200) return notify(state, { tag: "refused", detail });
  const { night, guests } = state.club;
  if (errand.date !== night.date || version <= night.version) return;
  if (errand.kind === "night") Object.assign(night, errand.said, { version });
  else if (errand.kind === "claim") {
    const guest = guests.find(({ id }) => id === errand.said.guest);
    if (guest) guest.claimedBy = errand.said.mine ? state.me : null;
  } else if (errand.kind === "presence") {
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

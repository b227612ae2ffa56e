// Changing a player's creature or colour, from the lobby or while waiting for the deal.
import { distinct, isNewcomer } from "../lib/names.js";
import { say } from "../live/outbox/errands.js";
import { viewOf } from "../live/state/modes.js";
import { eveningOf } from "../night/evening.js";
import { COLOURS, CREATURES, distinctFaces } from "../rules/faces.js";
import { isFilled, lobbyOf, peopleIn } from "./list.js";

/**
 * @import { Person } from "../lib/names.js"
 * @import { State } from "../live/state/state.js"
 * @import { Face } from "../rules/faces.js"
 */

/**
 * The player whose face is being chosen, that face as it shows, and what they may choose: what no
 * regular has, or in a large club what nobody has tonight.
 * @param {State} state
 */
export function faceChoice(state) {
  const view = state.choosingFace && viewOf(state);
  if (view !== "lobby" && view !== "arrived") return null;
  const listed = view === "lobby" ? peopleIn(state, lobbyOf(state)) : [];
  const { night, regulars } = state.club;
  const people = distinct([...listed, ...eveningOf(state).here]);
  const at = people.findIndex(({ id }) => id === state.choosingFace);
  if (at < 0) return null;
  const faces = distinctFaces(people);
  const [who, face] = [people[at], faces[at]];
  /** @param {Person} person */
  const isAway = ({ id }) => !people.some((each) => each.id === id);
  const tonight = [...faces.filter((each) => each !== face), ...night.players.filter(isAway)];
  const circles = [[...tonight, ...regulars.filter(isAway)], tonight];
  // A crowd that has used up the creatures sits at several tables, and may share them.
  const creatures = freeOf(CREATURES, "creature", face, [...circles, []]);
  return { who, face, creatures, colours: freeOf(COLOURS, "colour", face, circles) };
}

/**
 * Outside the first circle that leaves a choice.
 * @template {keyof Face} Part
 * @param {Face[Part][]} choices
 * @param {Part} part
 * @param {Face} own
 * @param {Partial<Face>[][]} circles
 */
function freeOf(choices, part, own, circles) {
  const left = circles.map((circle) =>
    choices.filter((each) => each === own[part] || !circle.some((face) => face[part] === each)),
  );
  return left.find((free) => free.length > 1) ?? [own[part]];
}

/**
 * @param {State} state
 * @param {Partial<Face>} change
 */
export function changeFace(state, { creature, colour }) {
  const choice = faceChoice(state);
  if (!choice) return;
  const { who, face: old } = choice;
  const face = { creature: creature ?? old.creature, colour: colour ?? old.colour };
  if (!isNewcomer(who)) return say(state, { kind: "face", said: { player: who.id, ...face } });
  // The deal will bring the server this player, and the face with them.
  const lobby = (state.lobby = lobbyOf(state));
  const row = peopleIn(state, lobby).findIndex(({ id }) => id === who.id);
  if (row >= 0) lobby.rows.filter(isFilled)[row].face = face;
  showFace(state, who.id, face);
}

/**
 * Lays the faces that this phone has not sent over whatever the server has just told it.
 * @param {State} state
 */
export function settleFaces(state) {
  for (const { kind, said } of state.errands) {
    if (kind !== "face") continue;
    const { player, ...face } = said;
    showFace(state, player, face);
  }
  if (!faceChoice(state)) state.choosingFace = null;
}

/**
 * @param {State} state
 * @param {string} player
 * @param {Face} face
 */
function showFace(state, player, face) {
  /** @type {<T extends Person>(person: T) => T} */
  const changed = (person) => (person.id === player ? { ...person, ...face } : person);
  const { club } = state;
  state.club = {
    ...club,
    here: club.here.map(changed),
    usual: club.usual.map(changed),
    regulars: club.regulars.map(changed),
    guests: club.guests.map(changed),
    night: { ...club.night, players: club.night.players.map(changed) },
  };
  for (const [id, game] of Object.entries(state.games))
    state.games[id] = { ...game, players: game.players.map(changed) };
  for (const row of state.lobby?.rows ?? []) row.who &&= changed(row.who);
  for (const deal of state.outbox) {
    if (deal.kind !== "deal") continue;
    deal.waiting &&= deal.waiting.map(changed);
    for (const table of deal.others ?? []) table.players = table.players.map(changed);
  }
}

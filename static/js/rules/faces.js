// A player's face: a sea creature on a colour. It mirrors scorekeeper/game/faces.py.

/** @typedef {{ creature: string, colour: number }} Face */

export const CREATURES = ["🐙", "🐢", "🦀", "🐡", "🐬", "🐳", "🐠", "🦑", "🐧", "🦐", "🐚", "🐟"];
export const COLOURS = [1, 2, 3, 4, 5, 6, 7, 8];

/**
 * The faces of people who are shown together. Where two have the same creature or colour, the later
 * one borrows one that nobody there has. So does someone whom the server has yet to give a face.
 * @param {Partial<Face>[]} people
 * @returns {Face[]}
 */
export function distinctFaces(people) {
  const own = {
    creatures: people.map(({ creature }) => creature),
    colours: people.map(({ colour }) => colour),
  };
  const colours = withoutRepeats(COLOURS, own.colours);
  return withoutRepeats(CREATURES, own.creatures).map((creature, at) => {
    return { creature, colour: colours[at] };
  });
}

/**
 * @template T
 * @param {T[]} choices
 * @param {(T | undefined)[]} own
 */
function withoutRepeats(choices, own) {
  const free = choices.filter((each) => !own.includes(each));
  return own.map((each, at) => {
    if (each && own.indexOf(each) === at) return each;
    return free.shift() ?? each ?? choices[at % choices.length];
  });
}

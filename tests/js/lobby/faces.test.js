// Faces before the deal: those that the phone gives, and changing one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { G, NAMES, TestPhone, gameOf } from "../live/test_phone.js";
import { COLOURS, CREATURES } from "../../../static/js/rules/faces.js";

const host = (evening) => new TestPhone(null, { isOwner: true, ...evening });
const guest = () => new TestPhone(null, { me: "Cy", waiting: "Ann Bob Cy" });
const sent = ({ calls }) => calls.at(-1).body;
const drawn = ({ attributes }) => attributes["data-creature"] + attributes.class.match(/\d/);
/** "🐙1" for each filled box of the lobby. */
const inBoxes = (phone) => phone.all("own-face").map(({ children }) => drawn(children[0]));
const own = (phone) => drawn(phone.all("face")[0]);
const atTable = ({ sheet }) => sheet.players.map(({ creature, colour }) => creature + colour);
const offered = (phone, group) =>
  phone
    .all(group)[0]
    .children.flatMap(({ attributes }) => (attributes.disabled ? [] : attributes["aria-label"]));
const type = (phone, names) => names.forEach((name, at) => phone.fills(`Player ${at + 1}`, name));

/** Those who have scanned, with the faces that a new club's server gives them. */
function scan(phone, names) {
  const here = names.map((id, at) => ({ id, name: id, creature: CREATURES[at], colour: at + 1 }));
  phone.learns([], { here, regulars: here });
}

test("a guest sees their face, the others and the rules", () => {
  const phone = guest();
  assert.deepEqual(phone.all("face").map(drawn), ["🦀3", "🐙1", "🐢2"]);
  phone.says("You’re in, Cy!", "The highest total is eaten.", "Try a practice game");
});

test("a typed name has a face from its first letter, through a move, and at the table", () => {
  const phone = host();
  type(phone, ["E", "F"]);
  const [eve, flo] = inBoxes(phone);
  type(phone, ["Eve", "Flo"]);
  phone.press("Move seat 2 up", "Add a guest");
  const faces = inBoxes(phone);
  assert.deepEqual(faces.slice(0, 2), [flo, eve]);
  phone.press("Start game");
  assert.deepEqual(atTable(phone), faces);
  const { players, faces: told } = sent(phone);
  assert.deepEqual(
    players.map((id) => told[id].join("")),
    faces,
  );
});

test("however many of eight are typed and the rest scan, all differ and none changes", () => {
  const names = [..."ABCDEFGH"];
  for (let typed = 1; typed < names.length; typed++) {
    const phone = host();
    type(phone, names.slice(0, typed));
    const before = inBoxes(phone);
    scan(phone, names.slice(typed));
    const scanned = names.slice(typed).map((_, at) => CREATURES[at] + COLOURS[at]);
    assert.deepEqual(inBoxes(phone), [...before, ...scanned]);
  }
});

test("whoever scans keeps the face on their phone, and a typed name gives way", () => {
  const phone = host();
  type(phone, ["Eve"]);
  phone.press("Pick a creature for seat 1", "Octopus", "Green", "Done");
  scan(phone, ["Ann"]);
  const [eve, ann] = inBoxes(phone);
  assert.equal(ann, "🐙1");
  assert.match(eve, /^[^🐙]5$/u);
});

test("the picker offers by name only what nobody else here has", () => {
  const phone = guest();
  phone.press("Pick another creature");
  assert.deepEqual(offered(phone, "colours"), "Pink Violet Green Orange Blue Magenta".split(" "));
  const creatures = offered(phone, "creatures");
  assert.deepEqual([creatures[0], new Set(creatures.filter(Boolean)).size], ["Crab", 10]);
});

test("twelve typed names have twelve creatures, and then any may be shared", () => {
  const phone = host();
  type(phone, [..."ABCDEFGHIJKL"]);
  assert.deepEqual(new Set(inBoxes(phone).map((face) => face.slice(0, -1))), new Set(CREATURES));
  phone.press("Pick a creature for seat 1");
  assert.deepEqual(
    [offered(phone, "creatures").length, offered(phone, "colours")],
    [12, ["Magenta"]],
  );
});

test("a change shows at once, outlasts older news and a reload, and is sent", () => {
  let phone = guest();
  phone.press("Pick another creature", "Whale", "Blue", "Done");
  phone.learns([], { waiting: "Ann Bob Cy Dee" });
  assert.equal(own(phone), "🐳7");
  const { errands } = phone.state;
  const kept = { ...guest().state, errands };
  phone = new TestPhone(null, { me: "Cy", waiting: "Ann Bob Cy", kept });
  assert.equal(own(phone), "🐳7");
  phone.reply({ version: 0 });
  const { player, creature, colour } = sent(phone);
  phone.reply({ version: 0 });
  assert.deepEqual([player, creature, colour, phone.state.errands], ["Cy", "🐳", 7, []]);
  assert.equal(own(phone), "🐳7");
});

test("with no server, the host changes a regular's face and deals with it", () => {
  const phone = host({ waiting: "Ann Bob" });
  phone.goesOffline();
  phone.press("Pick a creature for seat 2", "Penguin", "Done", "Start game");
  assert.deepEqual(atTable(phone), ["🐙1", "🐧2"]);
});

test("a newcomer's face changes in the game that has not gone up, and needs no errand", () => {
  const phone = host();
  type(phone, NAMES);
  phone.press("Start game");
  phone.reply(null, 502);
  phone.play(G);
  phone.opens("/clubs/club/seating");
  phone.press("Pick a creature for seat 1", "Shrimp", "Done");
  assert.deepEqual([phone.sheet.players[0].creature, phone.state.errands], ["🦐", []]);
  assert.match(inBoxes(phone)[0], /🦐/);
});

test("the picker yields to the deal, and closes when its player has gone", () => {
  const [waiting, choosing] = [guest(), host({ waiting: "Ann Bob" })];
  waiting.press("Pick another creature");
  assert.equal(waiting.mode.tag, "face");
  waiting.learns([gameOf()]);
  assert.equal(waiting.tray, "1-3");
  choosing.press("Pick a creature for seat 2");
  choosing.learns([], { waiting: "Ann" });
  assert.equal(choosing.mode.tag, "lobby");
});

test("a deal that was stored without faces is sent without them", () => {
  const phone = host();
  type(phone, ["Eve", "Flo"]);
  phone.press("Start game");
  const without = (key, value) => (["creature", "colour"].includes(key) ? undefined : value);
  const later = host({ kept: JSON.parse(JSON.stringify(phone.state, without)) });
  assert.deepEqual([sent(later).faces, Object.values(sent(later).newcomers)], [{}, ["Eve", "Flo"]]);
});

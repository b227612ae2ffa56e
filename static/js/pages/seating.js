// Fills the seats as people arrive, and offers the club's names as one tap each.
import { firstClub, followDeal, watchClub } from "../lib/club.js";
import { find, h, meaningOf, patch } from "../lib/dom.js";
import { renewInvitation } from "../lib/invitation.js";
import { nameSaid } from "../lib/names.js";
import { ask } from "../lib/requests.js";
import { gettext, isolated } from "../lib/gettext.js";

/**
 * `who` is a player's id, or "guest" for a new one. A guest's box has no `text`.
 * @typedef {{ who: string, text: string }} Seat
 * @typedef {import("../lib/names.js").Person} Person
 * @typedef {{ empty?: number, earlier?: number, seat?: Person, gone?: string }} Tap
 */

const USUAL_SEATS = 4;
const NOBODY = { who: "", text: "" };

const rows = [...document.querySelectorAll(".seat-list li")].map((row) => {
  const [box, who, was] = row.querySelectorAll("input");
  return { row, box, who, was, tools: row.querySelectorAll("span")[0] };
});
let club = firstClub;
let shown = rows.filter(({ row }) => !row.hasAttribute("hidden")).length;
let touched = false;
// Only a newcomer takes an empty box unasked: whoever was taken out of one stays out.
const arrived = new Set(club.waiting.map(({ id }) => id));

/** @returns {Seat[]} */
function seats() {
  return rows.slice(0, shown).map(({ box, who, was }) => {
    return { who: box.value === was.value ? who.value : "", text: box.value };
  });
}

/** @param {Seat} seat */
const isFilled = ({ who, text }) => Boolean(who || text.trim());

/** @param {Person} person */
function isSeated({ id, name }) {
  const typed = name.toLowerCase();
  return seats().some(({ who, text }) => (who ? who === id : text.trim().toLowerCase() === typed));
}

/** @param {Person} person */
const seatFor = ({ id, name, guest }) => ({ who: id, text: guest ? "" : name });

/**
 * @param {number} index
 * @param {Seat} seat
 */
function put(index, { who, text }) {
  rows[index].who.value = who;
  rows[index].box.value = rows[index].was.value = text;
}

/**
 * Uses the first empty box, or opens one more. False when all eight are taken.
 * @param {Seat} seat
 */
function add(seat) {
  const empty = seats().findIndex((each) => !isFilled(each));
  if (empty < 0 && shown === rows.length) return false;
  put(empty < 0 ? shown++ : empty, seat);
  return true;
}

function addSeat() {
  const next = club.waiting.find((person) => !isSeated(person));
  if (next) add(seatFor(next));
  else {
    const { row, box } = rows[shown++];
    row.removeAttribute("hidden");
    box.focus();
  }
}

/** @param {Tap} tap */
function act({ empty, earlier, seat, gone }) {
  touched = true;
  const before = seats();
  if (empty !== undefined) put(empty, NOBODY);
  if (earlier) {
    put(earlier - 1, before[earlier]);
    put(earlier, before[earlier - 1]);
  }
  if (gone) changeQueue({ gone });
  if (seat) {
    const isWaiting = club.waiting.some(({ id }) => id === seat.id);
    // With the table full, a regular who is tapped has just come, and waits like anyone else.
    const seated = (isWaiting || !before.every(isFilled)) && add(seatFor(seat));
    if (!seated) changeQueue({ player: seat.id });
  }
}

/** @param {Record<string, string>} fields */
async function changeQueue(fields) {
  const address = find("#queue form").getAttribute("action") ?? "";
  const answer = await ask(address, new URLSearchParams(fields));
  const done = answer?.status === 200;
  const problem = answer?.data.detail ?? gettext("The server cannot be reached. Try again.");
  find("#queue-problem").textContent = done ? "" : problem;
  if (done) update(answer.data);
  else find("#queue").setAttribute("open", "");
  return done;
}

/**
 * @param {Tap} tap
 * @param {string} text
 * @param {string} [label]
 */
const button = (tap, text, label) =>
  h("button", { type: "button", tap, "aria-label": label }, text);

/**
 * @param {Seat} seat
 * @param {number} index
 */
function drawSeat(seat, index) {
  const { row, box, tools } = rows[index];
  const isGuest = Boolean(seat.who) && !seat.text;
  const values = { seat: index + 1 };
  row.removeAttribute("hidden");
  row.classList.toggle("filled", isFilled(seat));
  row.classList.toggle("guest", isGuest);
  box.placeholder = isGuest ? gettext("Guest") : gettext("Name");
  const earlier =
    index > 0 && button({ earlier: index }, "↑", gettext("Move seat %(seat)s up", values));
  const empty = button({ empty: index }, "×", gettext("Empty seat %(seat)s", values));
  patch(tools, isFilled(seat) ? [earlier, empty] : []);
}

/** @param {Person} person */
function waitingChip(person) {
  const name = isolated(nameSaid(person));
  const gone = button({ gone: person.id }, "×", gettext("%(name)s went home", { name }));
  return h("span", {}, button({ seat: person }, name), gone);
}

function draw() {
  seats().forEach(drawSeat);
  const waiting = club.waiting.filter((person) => !isSeated(person));
  const absent = Object.entries(club.roster ?? {})
    .map(([id, name]) => ({ id, name }))
    .filter((person) => !isSeated(person) && !waiting.some(({ id }) => id === person.id))
    .sort((one, other) => one.name.localeCompare(other.name, document.documentElement.lang));
  find("#waiting").hidden = !waiting.length;
  patch(find("#waiting"), [h("small", {}, gettext("Waiting:")), ...waiting.map(waitingChip)]);
  find("#roster").hidden = !absent.length;
  patch(
    find("#roster"),
    absent.map((person) => button({ seat: person }, isolated(person.name))),
  );

  const filled = seats().filter(isFilled).length;
  find("[value=seat]").hidden = shown === rows.length;
  find("#more").hidden = filled === rows.length;
  find(".deals").hidden = filled > USUAL_SEATS;
  find("#crowded").hidden = filled <= USUAL_SEATS;
}

/** @param {import("../lib/club.js").Club} latest */
function update(latest) {
  club = latest;
  seats().forEach(({ who, text }, index) => {
    const name = club.roster?.[who];
    if (who && text && name !== text) put(index, name ? { who, text: name } : NOBODY);
  });
  for (const person of club.waiting.filter(({ id }) => !arrived.has(id))) {
    arrived.add(person.id);
    // The box being typed in is left alone.
    const empty = seats().findIndex(
      (seat, at) => !isFilled(seat) && rows[at].box !== document.activeElement,
    );
    if (empty >= 0 && empty < USUAL_SEATS && !isSeated(person)) put(empty, seatFor(person));
  }
  draw();
  renewInvitation(club);
  followDeal(club, () => touched);
}

const form = find("#seating");
form.addEventListener("click", (event) => {
  const target = /** @type {HTMLButtonElement} */ (event.target);
  const tap = meaningOf(target);
  if (tap) act(tap);
  else if (target.name !== "add") return;
  else if (target.value === "guest") add({ who: "guest", text: "" });
  else addSeat();
  event.preventDefault();
  touched = true;
  draw();
});
form.addEventListener("input", () => {
  touched = true;
  // Whoever is typing names may have one more.
  if (seats().every(isFilled) && shown < rows.length) shown++;
  draw();
});
form.addEventListener("keydown", (event) => {
  const index = rows.findIndex(({ box }) => box === event.target);
  if (event.key !== "Enter" || event.isComposing || index < 0) return;
  event.preventDefault();
  (index + 1 < shown ? rows[index + 1].box : find("#seating > .primary")).focus();
});

const queueName = /** @type {HTMLInputElement} */ (find("#queue input"));
find("#queue").hidden = false;
find("#queue form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await changeQueue({ name: queueName.value })) queueName.value = "";
});
draw();
watchClub(update);

// Fills the seats as people arrive, and offers the club's names as one tap each.
import { destination, goTo, listen, live } from "./live.js";
import { $, $$, ask, element, fill, page } from "./page.js";

const form = $("#seating");
const boxes = $$(".seat-list input");
const { invite } = live.club;
let { roster } = live.club;
const arrived = new Set(live.club.waiting.map(({ id }) => id));
let touched = false;
let shownSeats;

const same = (one, other) => one.trim().toLowerCase() === other.toLowerCase();
const seats = () => boxes.slice(0, Number(form.elements.seats.value));
const seated = (name) => seats().some((box) => same(box.value, name));
const emptySeat = () => seats().find((box) => !box.value.trim());
const button = (label, onclick) => element("button", { type: "button", onclick }, element("bdi", {}, label));

function seat(name) {
  touched = true;
  if (!emptySeat() && seats().length < boxes.length) {
    boxes[seats().length].value = "";
    form.elements.seats.value = seats().length + 1;
  }
  const box = emptySeat();
  if (box) box.value = name;
  draw();
}

function fillNewSeats() {
  const added = seats().slice(shownSeats);
  // A hidden box keeps its name, which may since have been given another seat.
  const names = [...added.map(({ value }) => value), ...live.club.waiting.map(({ name }) => name)];
  for (const box of added) box.value = "";
  for (const box of added) box.value = names.find((name) => name.trim() && !seated(name)) ?? "";
}

async function changeQueue(fields) {
  const problem = $("#queue-problem");
  const answer = await ask(`${page.club}/seating/waiting`, fields).catch(() => null);
  problem.textContent = answer?.ok ? "" : (answer?.data.detail ?? problem.dataset.offline);
  if (answer?.ok) update((live.club = answer.data));
  else $("#queue").open = true;
  return answer?.ok;
}

function draw() {
  shownSeats = seats().length;
  const waiting = live.club.waiting.filter(({ name }) => !seated(name));
  const absent = Object.values(roster)
    .sort((one, other) => one.localeCompare(other))
    .filter((name) => !seated(name) && !waiting.some((each) => each.name === name));
  $("#waiting").hidden = !waiting.length;
  $("#waiting").replaceChildren(
    $("#waiting-label"),
    ...waiting.map(({ id, name }) => {
      const gone = button("×", () => changeQueue({ gone: id }));
      gone.setAttribute("aria-label", fill($("#gone").content.textContent, name));
      return element("span", {}, button(name, () => seat(name)), gone);
    }),
  );
  $("#roster").hidden = !absent.length;
  $("#roster").replaceChildren(
    ...absent.map((name) => button(name, () => (emptySeat() ? seat(name) : changeQueue({ name })))),
  );
}

function update(club) {
  // Dealing a name that was just changed or merged away would make a new player of it.
  for (const [id, name] of Object.entries(roster)) {
    const box = club.roster[id] !== name && boxes.find((each) => same(each.value, name));
    if (box) box.value = club.roster[id] ?? "";
  }
  roster = club.roster;
  for (const { id, name } of club.waiting) {
    // The box being typed in is left alone.
    const box = seats().find((each) => !each.value.trim() && each !== document.activeElement);
    if (box && !arrived.has(id) && !seated(name)) box.value = name;
    arrived.add(id);
  }
  if (club.invite !== invite && !touched) location.reload();
  draw();
  follow();
}

async function follow() {
  const next = await destination();
  if (next && (next.mine || !touched)) goTo(`/games/${next.game}`);
}

for (const box of boxes) {
  const clear = box.nextElementSibling;
  clear.hidden = false;
  clear.onclick = () => {
    box.value = "";
    touched = true;
    draw();
  };
}
form.oninput = ({ target }) => {
  touched = true;
  if (target.name === "seats") fillNewSeats();
  draw();
};
$("#queue").hidden = false;
$("#queue form").onsubmit = async (event) => {
  event.preventDefault();
  if (await changeQueue({ name: event.target.elements.name.value })) event.target.reset();
};
draw();
listen({ club: update, link: (up) => up && follow() });

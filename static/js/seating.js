// Fills the seats as people arrive, and offers the club's names as one tap each.
import { destination, goTo, listen, live } from "./live.js";
import { $, $$, ask, element, fill, page } from "./page.js";

const form = $("#seating");
const boxes = $$(".seat-list input");
const roster = JSON.parse(form.dataset.roster);
const { invite } = live.club;
const arrived = new Map(live.club.waiting.map(({ id, name }) => [id, name]));
let touched = false;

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

async function changeQueue(fields) {
  const problem = $("#queue-problem");
  const answer = await ask(`${page.club}/seating/waiting`, fields).catch(() => null);
  problem.textContent = answer?.ok ? "" : (answer?.data.detail ?? problem.dataset.offline);
  if (answer?.ok) update((live.club = answer.data));
  else $("#queue").open = true;
  return answer?.ok;
}

function draw() {
  const waiting = live.club.waiting.filter(({ name }) => !seated(name));
  const absent = roster.filter((name) => !seated(name) && !waiting.some((each) => each.name === name));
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
  for (const { id, name } of club.waiting) {
    const renamed = arrived.has(id) && arrived.get(id) !== name && boxes.find((each) => same(each.value, arrived.get(id)));
    if (renamed) renamed.value = name;
    // The box being typed in is left alone.
    const box = seats().find((each) => !each.value.trim() && each !== document.activeElement);
    if (box && !arrived.has(id) && !seated(name)) box.value = name;
    arrived.set(id, name);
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
form.oninput = () => {
  touched = true;
  draw();
};
$("#queue").hidden = false;
$("#queue form").onsubmit = async (event) => {
  event.preventDefault();
  if (await changeQueue({ name: event.target.elements.name.value })) event.target.reset();
};
draw();
listen({ club: update, link: (up) => up && follow() });

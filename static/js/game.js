// The game page: passes taps to the entry, and redraws after anything has happened.
import { show, showOdds } from "./board.js";
import * as entry from "./entry.js";
import { destination, goTo, listen, live } from "./live.js";
import { keep, memory, nothingUnsaved, recall, reload, remember } from "./memory.js";
import { drawNotice } from "./notice.js";
import { flush, outbox, send } from "./outbox.js";
import { drawPad, words } from "./pad.js";
import { $, ask, fill, page, setText } from "./page.js";
import { undo } from "./undo.js";

const { classList } = document.body;
const typed = $("#typed");
let linked = true;

function draw() {
  const { game, club } = live;
  const busy = !!(memory.draft.fixing || memory.draft.cards.length || entry.refusedHand());
  classList.toggle("busy", busy);
  classList.toggle("over", !busy && ["finished", "abandoned"].includes(game.status));
  drawPad();
  drawNotice();
  const waiting = memory.outbox.length > 0 && (outbox.stuck || !linked);
  classList.toggle("unsaved", waiting);
  setText($("#trouble"), waiting ? words.unsaved : linked ? "" : words.offline);
  const queue = club.waiting.filter(({ id }) => !game.players.includes(id)).map(({ name }) => name);
  setText($("#queue"), queue.length ? fill(words.waiting, queue.join(", ")) : "");
  const { text = "", entered } = entry.refusedHand() ?? memory.draft;
  // A typed hand that waits for its round must not be typed over.
  typed.readOnly = !!entered;
  if (typed.value !== text) {
    typed.value = text;
    if (text) setTyping(true);
    read();
  }
}

function update() {
  entry.settle();
  remember();
  draw();
  follow();
}

async function follow() {
  // Anything unsaved keeps the phone here, where it can be seen.
  const next = nothingUnsaved() && (await destination());
  if (next && nothingUnsaved()) goTo(`/games/${next.game}`);
}

function askJoker() {
  const on = live.game.jokers || memory.outbox.some(({ path }) => path === "rules");
  $("#jokers-off").hidden = on;
  $("#calls").hidden = !on;
  if ($("#joker").open) $("#calls button").focus();
  else $("#joker").showModal();
}

function tap(card) {
  if (!entry.tap(card)) $(".tray").animate({ opacity: [0.3, 1] }, 400);
}

function setBig(big) {
  classList.toggle("big", big);
  $("#big").setAttribute("aria-pressed", big);
  keep("shark:big", big);
}

function setTyping(typing) {
  classList.toggle("typing", typing);
  $("#type").setAttribute("aria-expanded", typing);
  (typing ? typed : $("#type")).focus();
}

async function read() {
  const text = typed.value;
  const answer = text.trim() && (await ask(`/games/${page.game}/reading?cards=${encodeURIComponent(text)}`).catch(() => null));
  if (text === typed.value) setText($("#reading"), answer?.data?.reading ?? "");
}

const clicks = {
  "[data-card=JOKER]": askJoker,
  "[data-card]": (key) => tap(key.dataset.card),
  "#calls button": (call) => tap(`JOKER=${call.value}`),
  "#jokers-off button": () => {
    send({ path: "rules", fields: { jokers: "on" } });
    askJoker();
  },
  "#slots button": (slot) => entry.takeOut(Number(slot.value)),
  ".undo": undo,
  "#take-back": () => entry.submit(""),
  "#cancel": entry.cancel,
  "#big": () => setBig(!classList.contains("big")),
  "#type": () => setTyping(true),
  "#tap": () => {
    entry.type("");
    setTyping(false);
  },
  "[data-hand]": (target, event) => {
    event.preventDefault();
    entry.choose(target.dataset.hand);
    scrollTo(0, 0);
    if (!event.detail) setTimeout(() => $(".tray").focus());
  },
  "[name=choice]": (button, event) => {
    event.preventDefault();
    if (memory.outbox.some(({ path }) => path === "tiebreak")) return;
    button.setAttribute("aria-pressed", true);
    send({ path: "tiebreak", fields: { choice: button.value } });
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, action] of Object.entries(clicks)) {
    const target = event.target.closest(selector);
    if (!target) continue;
    action(target, event);
    break;
  }
  update();
  // A keyboard must not be left on a button that has gone.
  const { activeElement } = document;
  if (!event.detail && (activeElement.disabled || !activeElement.offsetParent)) $(".tray").focus();
});
// Without the server, the browser would put its error page in the game's place.
$("#act").onsubmit = (event) => linked || event.preventDefault();
typed.oninput = () => {
  entry.type(typed.value);
  update();
  read();
};
$(".typed").onsubmit = (event) => {
  event.preventDefault();
  entry.type(typed.value, true);
  update();
};
// Another tab of this browser shares the memory. A hidden one does not know the game as it is now.
addEventListener("storage", () => {
  reload();
  if (document.hidden) return;
  entry.settle();
  draw();
});

outbox.onChange = update;
outbox.onSaved = show;
setBig(!!recall("shark:big"));
const [, linkedHand] = location.hash.match(/^#fix-(\d-\d)$/) ?? [];
if (linkedHand in live.game.hands) {
  history.replaceState(null, "", location.pathname);
  entry.choose(linkedHand);
}
update();
flush();
listen({
  game(snapshot, first) {
    // This phone's player was merged into another, which only the page itself is told.
    if (live.game.players.includes(page.player) && !snapshot.players.includes(page.player)) location.reload();
    show(snapshot, first);
    update();
    if (memory.draft.cards.length) setTimeout(update, entry.PAUSE_MS);
  },
  club: update,
  link(up) {
    linked = up;
    if (up) {
      flush();
      showOdds();
    }
    draw();
    follow();
  },
});

// Shows a game's snapshot, and sends the shark for whoever has just been eaten.
import { live } from "./live.js";
import { $, ask, element, page, setText } from "./page.js";

const shown = {};
const odds = {};

/** A reply and the stream can cross, so an older snapshot counts only when `trusted`. */
export function show(game, trusted) {
  const before = live.game;
  if (game.version < before.version && !trusted) return;
  live.game = game;
  for (const [id, html] of Object.entries(game.html)) {
    if (html !== shown[id]) patch($(`#${id}`), element("div", { innerHTML: (shown[id] = html) }));
  }
  page.status = game.status;
  setText($("#said"), game.said);
  if (game.eaten.length > before.eaten.length) attack($(`#seat-${game.eaten[game.eaten.length - 1]}`));
  showOdds();
}

/** Changes the markup in place: replacing a button would lose the focus, or a tap under way. */
function patch(old, fresh) {
  const nodes = [...fresh.childNodes];
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
  nodes.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) old.append(node);
    else if (!node.tagName || there.tagName !== node.tagName || there.id !== node.id) there.replaceWith(node);
    else {
      for (const name of there.getAttributeNames()) if (!node.hasAttribute(name)) there.removeAttribute(name);
      for (const { name, value } of node.attributes) there.setAttribute(name, value);
      patch(there, node);
    }
  });
}

/** Asked for apart from the snapshot, so that counting them never holds up a hand. Call again after a failure. */
export async function showOdds() {
  const { version, final, waiting } = live.game;
  if (!final || waiting.length < 2) return;
  odds[version] ||= ask(`/games/${page.game}/odds`).catch(() => null);
  const answer = await odds[version];
  if (!answer?.ok) return void delete odds[version];
  if (live.game.version !== version) return;
  for (const [seat, words] of Object.entries(answer.data)) setText($(`#seat-${seat} small`), words);
}

function attack(seat) {
  const shark = element("div", { className: "shark" });
  shark.style.setProperty("--x", `${seat.offsetLeft + seat.offsetWidth / 2}px`);
  shark.style.setProperty("--y", `${seat.offsetTop + seat.offsetHeight / 2}px`);
  seat.classList.add("bitten");
  $(".board").append(shark);
  setTimeout(() => {
    shark.remove();
    // A hidden board would play the bite again when it is next shown.
    seat.classList.remove("bitten");
  }, 1800);
}

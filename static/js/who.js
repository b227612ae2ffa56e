// Keeps the names current, and goes to the game when it is dealt, unless a name is being typed.
import { destination, goTo, listen } from "./live.js";
import { $, $$ } from "./page.js";

async function follow() {
  const next = await destination();
  if (next && !$("input[name=name]").value) goTo(`/games/${next.game}`);
}

function update({ roster }) {
  for (const chip of $$("button[data-player]")) {
    const name = roster[chip.dataset.player];
    if (name) chip.value = chip.firstChild.textContent = name;
    else chip.remove();
  }
  follow();
}

listen({ club: update, link: (up) => up && follow() });

// Goes to the game when it is dealt, unless a name is being typed.
import { destination, goTo, listen } from "./live.js";
import { $ } from "./page.js";

async function follow() {
  const next = await destination();
  if (next && !$("input[name=name]").value) goTo(`/games/${next.game}`);
}

listen({ club: follow, link: (up) => up && follow() });

// The TV follows the club from game to game, and says when it may be out of date.
import { show, showOdds } from "./board.js";
import { destination, goTo, listen, live } from "./live.js";
import { $, page, setText } from "./page.js";

const { invite } = live.club;

async function follow() {
  const next = await destination("&tv");
  if (next) goTo(`?game=${next.game}`);
  else if (live.club.invite !== invite) location.reload();
}

listen({
  game: show,
  club: follow,
  link(up) {
    setText($("#trouble"), up ? "" : page.stale);
    if (!up) return;
    follow();
    if (live.game) showOdds();
  },
});

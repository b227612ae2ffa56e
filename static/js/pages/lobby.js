// Shows who is here, and goes to the table when there is a seat or a new game, or to the podium.
import { firstClub, followDeal, ownPlayer, podiumAddress, watchClub } from "../lib/club.js";
import { h, patch } from "../lib/dom.js";
import { isLeaving } from "../lib/leaving.js";
import { nameSaid } from "../lib/names.js";
import { isolated } from "../lib/gettext.js";

/** @param {import("../lib/club.js").Club} club */
const waits = (club) => club.waiting.some(({ id }) => id === ownPlayer);

watchClub((club) => {
  const list = document.querySelector("#here");
  if (!list || isLeaving()) return;
  patch(
    list,
    club.waiting.map((person) => h("li", {}, isolated(nameSaid(person)))),
  );
  if (club.latest > firstClub.latest) followDeal(club, () => false);
  else if (club.night.ended && !firstClub.night.ended) location.replace(podiumAddress);
  // Someone has handed this phone's player a seat in the running game.
  else if (waits(firstClub) && !waits(club)) location.reload();
});

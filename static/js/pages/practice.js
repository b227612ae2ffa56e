// The practice game as a page of its own. In a club, it listens for a deal, as a TV does.
import { gameAddress } from "../lib/addresses.js";
import { find } from "../lib/dom.js";
import { isSupported } from "../lib/support.js";
import { stayInTouch } from "../live/connection.js";
import { page } from "../live/page.js";
import { run } from "../live/sender.js";
import { openScreen } from "../live/state/state.js";
import { announceRealGame, startPractice } from "../practice/run.js";

function practise() {
  const back = /** @type {HTMLAnchorElement} */ (find("#back")).href;
  const real = page.state && openScreen(page.state);
  const practice = startPractice(real, () => location.replace(back));
  if (!real) return;

  let isLeaving = false;
  const listener = run(page.clubId, real, null, async () => {
    onChange();
    if (isLeaving || !practice.mustGiveWay(listener.state)) return;
    isLeaving = true;
    await announceRealGame();
    location.replace(gameAddress(listener.state.showing));
  });
  // Neither a removal nor a new release is a reason to break off.
  const onChange = stayInTouch(listener, { gone() {}, leave() {} });
  listener.dispatch({ type: "tick" });
}

if (isSupported()) practise();

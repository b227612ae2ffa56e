// The TV: the live screen's state, drawn large. It keeps nothing, and sends nothing.
import { find, patch } from "../lib/dom.js";
import { isSupported } from "../lib/support.js";
import { keepScreenOn } from "../lib/wake_lock.js";
import { stayInTouch } from "../live/connection.js";
import { oddsKeeper } from "../live/odds.js";
import { page } from "../live/page.js";
import { run } from "../live/sender.js";
import { openScreen } from "../live/state/state.js";
import { tvScreen } from "../live/view/tv.js";

/** @param {import("../live/state/state.js").Snapshot} first */
function watch(first) {
  const oddsOf = oddsKeeper(draw);
  const reload = () => location.reload();
  const tv = run(page.clubId, openScreen(first), null, () => {
    // A new invite needs a new QR code.
    if (tv.state.club.invite !== first.club.invite) reload();
    draw();
    onChange();
  });
  tv.state.view = "tv";
  const onChange = stayInTouch(tv, { gone: reload, leave: reload });

  function draw() {
    const { scene, title, show, side } = tvScreen(tv.state, oddsOf);
    document.body.dataset.scene = scene;
    patch(find("#heading"), title);
    patch(find("#show"), show);
    patch(find("#side"), side);
  }

  keepScreenOn();
  tv.dispatch({ type: "tick" });
}

// No script can call off the plain page's refresh, so the live view is a page of its own.
const isPlainPage = document.querySelector("meta[http-equiv=refresh]");
if (isSupported() && isPlainPage) location.replace("?live=1");
else if (isSupported() && page.state) watch(page.state);

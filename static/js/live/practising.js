// A practice game inside the live page, which it never leaves: the night goes on underneath.
import { fileAddress } from "../lib/addresses.js";
import { draw, phone } from "./phone.js";

/** @type {Promise<typeof import("../practice/run.js")> | undefined} */
let loaded;
/** @type {(() => void) | undefined} while a practice game is on */
let giveWayIfDue;

/** Its script and styles come only now, so that a first visit does without them. */
export async function openPractice() {
  const { showing } = phone.state;
  const run = await (loaded ??= load()).catch(() => (loaded = undefined));
  if (!run) return phone.dispatch({ type: "needs-server" });
  if (giveWayIfDue || phone.state.showing !== showing) return;

  // An entry of its own lets the browser's Back end it too.
  history.pushState(history.state, "");
  addEventListener("popstate", end);
  const practice = run.startPractice(phone.state, (spot) => {
    end();
    // So that a thumb that lands twice does not press the lobby's button.
    phone.dispatch({ type: "elsewhere" }, { spot });
    history.back();
  });
  giveWayIfDue = async () => {
    if (!practice.mustGiveWay(phone.state)) return;
    end();
    (await run.announceRealGame()).remove();
  };
  giveWayIfDue();

  function end() {
    giveWayIfDue = undefined;
    removeEventListener("popstate", end);
    practice.stop();
    draw();
  }
}

/** To be called whenever the phone's state has changed. */
export function tendPractice() {
  giveWayIfDue?.();
}

async function load() {
  const styles = document.createElement("link");
  styles.rel = "stylesheet";
  styles.href = fileAddress("css/practice.css");
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.head.append(styles);
  return (await Promise.all([import("../practice/run.js"), styled]))[0];
}

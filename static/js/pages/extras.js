// The rest of the game screen: the night, the odds, the chomp, and seating without the server.
// It is a script of its own, since the first pad must not wait for it.
import { awayOnPhone } from "../table/away/on_phone.js";
import { nightOnPhone } from "../table/night/on_phone.js";
import { oddsKeeper } from "../table/odds.js";
import { chomp, wakeSpeaker } from "../table/view/chomp.js";
import { leadInFinal } from "../table/view/finalists.js";

/**
 * @param {Parameters<typeof awayOnPhone>[0]} page
 * @param {Parameters<typeof awayOnPhone>[1]} own
 * @param {Parameters<typeof awayOnPhone>[2]} tell
 */
export async function extrasFor(page, own, tell) {
  new Image().src = page.urls.shark;
  await addStyles();
  return {
    ...awayOnPhone(page, own, tell),
    night: nightOnPhone(page, own, tell),
    oddsOf: oddsKeeper(page.urls.odds, () => tell({ type: "tick" })),
    leadInFinal,
    chomp,
    wakeSpeaker,
  };
}

function addStyles() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("../../css/extras.css", import.meta.url).href;
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Error("The styles did not come."));
    };
    document.head.append(link);
  });
}

// What the game page needs only without the server: its own seating, and a note of where it stands.
import { find } from "../../lib/dom.js";
import { hold, holdingsOf, refreshHoldings, unsentIn } from "./holdings.js";
import { askToKeepStorage } from "./installing.js";
import { beginNight, nightsPassed } from "./next_night.js";
import { knownPlayers, openSeating } from "./seating.js";
import { dealSeated, seatingAfter, sheetFor } from "./seats.js";

/**
 * @import { Seating } from "./seats.js"
 * @import { Page } from "../../live/server.js"
 * @import { State } from "../../live/state/state.js"
 * @import { News } from "../../live/state/step.js"
 *
 * @typedef {object} Away
 * @property {() => void} start called once the first screen is drawn
 * @property {() => void} note called whenever the state has changed
 * @property {() => void} checkClub the phone may have been removed
 * @property {(way: HTMLElement, isCutOff: boolean) => boolean} takes whether it has dealt with a link
 */

/**
 * @param {Page} page
 * @param {{ state: State, address: string, mayLeave: boolean }} phone
 * @param {(news: News) => void} dispatch
 * @returns {Away}
 */
export function awayOnPhone(page, phone, dispatch) {
  const { clubId, urls } = page;
  let noted = "";
  let wasLinked = true;
  let hasAskedToKeep = false;
  let heardClub = "";

  function note() {
    const { games, showing, club, linked } = phone.state;
    const game = games[showing];
    if (noted !== `${showing} ${game.version}`) hold(clubId, { game });
    noted = `${showing} ${game.version}`;
    if (heardClub !== JSON.stringify(club))
      hold(clubId, linked ? { club, heardAt: Date.now() } : { club });
    heardClub = JSON.stringify(club);
    if (linked && !wasLinked) catchUp();
    wasLinked = linked;
    if (!linked && !hasAskedToKeep && unsentIn(clubId).length) {
      hasAskedToKeep = true;
      askToKeepStorage();
    }
    const nights = linked ? 0 : nightsPassed(phone.state, holdingsOf(clubId).heardAt ?? 0);
    if (nights) dispatch({ type: "change", change: (state) => beginNight(state, nights) });
  }

  async function checkClub() {
    // The stream of a game that the server has yet to hear of is refused too.
    if (phone.address.startsWith("new-") && !phone.state.outbox[0]?.doubt) return;
    if ((await refreshHoldings(clubId, urls.holdings, true)) !== "removed") return;
    phone.mayLeave = true;
    location.replace(urls.unsent);
  }

  /** The roster, and a release, may have changed while the server was away. */
  async function catchUp() {
    await checkClub();
    const registration = await navigator.serviceWorker?.getRegistration();
    registration?.update().catch(() => {});
  }

  /** @param {Seating} seating */
  function seat(seating) {
    const last = phone.state.games[phone.state.showing];
    const waiting = phone.state.club.waiting;
    openSeating(seating, {
      known: knownPlayers(holdingsOf(clubId).roster ?? [], [
        ...Object.values(phone.state.games),
        { players: waiting },
      ]),
      onChange: () => hold(clubId, { seating }),
      onCancel: () => hold(clubId, { seating: null }),
      onDeal(players, rules) {
        const game = sheetFor(players, rules, last, { at: Date.now(), luck: Math.random() });
        // The last game may have gone up meanwhile, and then has the server's id.
        dispatch({ type: "change", change: (state) => dealSeated(state, game, state.showing) });
        hold(clubId, { seating: null });
      },
    });
  }

  function start() {
    if (!holdingsOf(clubId).roster || !isSecureContext)
      refreshHoldings(clubId, urls.holdings, true);
    if (!page.kept) hold(clubId, { heardAt: Date.now() });
    const { seating: begun } = holdingsOf(clubId);
    if (begun?.after === phone.state.showing) seat(begun);
  }

  return {
    start,
    note,
    checkClub,
    takes(way, isCutOff) {
      const path = way instanceof HTMLAnchorElement ? way.pathname : "";
      // The server's seating knows nothing of a game that has not gone up.
      if (path === urls.seating.split("?")[0] && (isCutOff || phone.state.outbox.length)) {
        if (!document.querySelector(".own-seating"))
          seat(seatingAfter(phone.state.games[phone.state.showing]));
        return true;
      }
      // Until a game has gone up, the menu's links lead to the game before it, or to none.
      const isOfGame = path.startsWith(urls.game.replace("GAME", phone.address));
      if (isOfGame && !phone.state.games[phone.state.showing].version) {
        find(".menu").removeAttribute("open");
        // After the tap itself, which clears any notice.
        setTimeout(dispatch, 0, { type: "needs-server" });
        return true;
      }
      if (!isCutOff || !path || !navigator.serviceWorker?.controller) return false;
      location.assign(/** @type {HTMLAnchorElement} */ (way).href);
      return true;
    },
  };
}

// Errands that run the night: the lobby, the deal, and who has gone home. For these, people read.
import { namesIn, screenOf } from "./sight.js";

export function tapText(text, selector) {
  return ({ thumb }) => thumb.tap(thumb.saying(text, selector));
}

/** The host types the name of someone with no phone, or seats them as a guest. */
export function addPlayer(player, asGuest) {
  return function* ({ thumb, page }) {
    const guests = () => thumb.all(".boxes .guest input").map((box) => box.placeholder);
    const empty = thumb.find(".boxes li:not(.filled) input");
    if (!empty) return false;
    if (!asGuest) {
      page.fill(empty, { value: player.name });
      return true;
    }
    const before = guests();
    const after = () =>
      (player.label = player.guest = guests().find((each) => !before.includes(each)));
    return (yield* thumb.tap(thumb.saying("Add a guest"), { after })) && !!player.guest;
  };
}

export function chooseInLobby({ jokers, ties }, target) {
  function* choose({ thumb, page }) {
    if (!thumb.find("main select")) return (yield* thumb.tap(thumb.find("button.rules"))) && false;
    const usual = thumb.saying(`${target} wins`);
    if (usual?.getAttribute("aria-pressed") === "false") return (yield* thumb.tap(usual)) && false;
    if (target && !usual) page.fill(thumb.find("main select"), { value: String(target) });
    page.fill(thumb.find("[name=jokers]"), { checked: jokers });
    page.fill(thumb.find(`[name=ties][value=${ties}]`), { checked: true });
    return true;
  }
  return [choose, tapText("Done")];
}

export function startFromLobby(night, { after, layout, isOnlyOne }) {
  return function* (person) {
    const { thumb, page, chance, oracle } = person;
    if (after && person.game !== after.number) return true;
    const way =
      screenOf(page) === "lobby"
        ? !thumb.find(".plan") &&
          thumb.saying(layout, layout === "Several tables" ? "button" : "[aria-pressed=false]")
        : (thumb.saying("Next tables", "main a") ?? thumb.saying("Change players", "main a"));
    if (way) return (yield* thumb.tap(way)) && false;
    if (isOnlyOne && thumb.find(".plan") && chance.happens(0.3)) {
      oracle.count("swaps");
      for (let taps = 0; taps < 2; taps++) {
        yield* thumb.tap(chance.oneOf(thumb.all(".plan button")));
        yield* person.pause();
      }
      return false;
    }
    const plan = thumb.all(".plan section").map((table) => namesIn(table, "button"));
    return yield* deal(night, person, thumb.saying("Start game"), plan);
  };
}

export function playAgain(night, { after }) {
  return function* (person) {
    const { thumb, chance } = person;
    if (person.game !== after.number) return true;
    // They can see that a guest who has just given a name needs no second seat, but may not look.
    const mayNotLook = after.players.length >= 4 && chance.happens(0.5);
    const same = night.news.has("claim") && !mayNotLook && thumb.saying("Same players");
    return yield* deal(night, person, same || thumb.saying("Play again"), [], after);
  };
}

export function undoDeal(number) {
  return function* ({ thumb, game }) {
    return game !== number || ((yield* thumb.tap(thumb.find(".undo"))) && false);
  };
}

/** From a seat that is still in, or else from one of its hands. */
export function sendHome({ label }, seat) {
  return function* (person) {
    const { thumb, page } = person;
    person.habit.expected = null;
    if (thumb.find("#whose")?.textContent === label)
      return yield* thumb.tap(thumb.saying("Went home"));
    const way =
      thumb.find(`[aria-label="More for ${label}"]`) ??
      thumb.find(`#seat-${seat}, #hand-1-${seat}`) ??
      thumb.find(screenOf(page) === "result" ? ".actions .primary" : "#correct");
    return (yield* thumb.tap(way, { mayBounce: way.id !== "correct" })) && false;
  };
}

function* deal(night, { thumb, phone, oracle }, button, plan, last) {
  let isDealt = false;
  function after() {
    const own = namesIn(thumb.page.document, ".seats .name");
    isDealt = own.length > 0;
    if (isDealt)
      oracle.nameGame(phone.state.showing, night.sitDown(plan.length ? plan : [own], own, last));
  }
  yield* thumb.tap(button, { after });
  return isDealt;
}

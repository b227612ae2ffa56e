// A form that is on its way decides where the phone goes: following news as well would cancel it.

let leaving = false;
addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
addEventListener("pageshow", () => (leaving = false));

export function isLeaving() {
  return leaving;
}

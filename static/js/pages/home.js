// Tells the form that makes a club what only the browser knows, and opens the seating of one's own.

// Before iOS 17.2, an icon on the Home Screen starts without Safari's cookies.
const installed =
  Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector("#start [name=timezone]")?.setAttribute("value", timezone);
if (installed) document.querySelector("#start [name=installed]")?.setAttribute("value", "yes");

// A form would add a bare "?" to the address.
const seating = document.querySelector("form#seating");
seating?.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(seating.getAttribute("action") ?? "");
});

// Tells `Start a game` what only the browser knows.
import { find } from "../lib/dom.js";

find("[name=timezone]").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

// Before iOS 17.2, an icon on the Home Screen starts without Safari's cookies.
const installed =
  Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
if (installed) find("[name=installed]").setAttribute("value", "yes");

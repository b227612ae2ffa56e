// The history's pages: sharing, and a result that is never an old one.
import { tendMenu } from "../lib/menu.js";
import { sharePicture, shareText } from "../share/share.js";

tendMenu();

// Safari brings a page back as it was left, whatever its headers say.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const buttons = document.querySelector("[data-sharing]");
if (buttons instanceof HTMLElement) {
  const { shared, shark } = JSON.parse(buttons.dataset.sharing ?? "");
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    const kind = target instanceof HTMLElement && target.dataset.share;
    if (!kind) return;
    (kind === "text" ? shareText : sharePicture)(shared, shark);
  });
}

import { restoreStorage } from "../live/storage/browser_storage.js";

/** Closes the open menu, which covers the page, whenever the page is wanted again. */
export function tendMenu() {
  const menu = document.querySelector("details.menu");
  if (!(menu instanceof HTMLDetailsElement)) return;
  // Every page of a phone has the menu, and a TV's has none.
  syncInBackground();

  const close = () => {
    menu.open = false;
  };
  const dismiss = () => {
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    close();
  };

  // Safari's Back restores a page just as it was left.
  addEventListener("pagehide", close);
  // It opens as short as it was at first.
  menu.addEventListener("toggle", () => {
    if (!menu.open) for (const fold of menu.querySelectorAll("details")) fold.open = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") dismiss();
  });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) close();
  });
  menu.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[type=button]")) dismiss();
  });
}

/** Its script comes after the page's own, which it must not hold up. */
async function syncInBackground() {
  await restoreStorage();
  import("../offline/background_sync.js").catch(() => {});
}

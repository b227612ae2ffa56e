// Before iOS 16, only `touch-action` keeps a pull down from reloading the page: see play/layout.css.
import { find } from "../lib/dom.js";

/** It would also stop a finger from scrolling, so it holds only while the whole page is in view. */
export function preventPullDown() {
  const root = document.documentElement;
  function check() {
    const isZoomed = Number(visualViewport?.scale) > 1;
    root.classList.toggle("all-in-view", !isZoomed && root.scrollHeight <= root.clientHeight);
  }
  new ResizeObserver(check).observe(find("main"));
  visualViewport?.addEventListener("resize", check);
}

/**
 * Whether the browser is as new as iOS 15.4, Chromium 85 or Firefox 98, as far as a script can tell.
 * In an older one, a page stays as the server drew it.
 */
export function isSupported() {
  return "BroadcastChannel" in window && "any" in Promise && "EventSource" in window;
}

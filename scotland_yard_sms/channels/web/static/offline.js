// Leaves with the service worker what it needs while there is no signal or no page open:
// a copy of this page, and the taps that wait.

import { all } from "./dom.js";
import { hasWorker } from "./register.js";
import { kind, path, state } from "./state.js";

// The page as it was served, before any script has drawn on it.
const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
const worksOffline = hasWorker && ["seat", "practice"].includes(kind);
let writing = /** @type {Promise<unknown>} */ (Promise.resolve());

/** Changes a cache, after any earlier change. A browser may forbid it, and then goes without. */
function write(name, change) {
  if (worksOffline)
    writing = writing
      .then(() => caches.open(name))
      .then(change)
      .catch(() => {});
  return writing;
}

/** Keeps the page, with these parts brought up to date. */
export function keepOfflineCopy(parts = []) {
  for (const part of parts) copy.querySelector(`#${part.id}`)?.replaceWith(part.cloneNode(true));
  const headers = { "Content-Type": "text/html; charset=utf-8", "X-Frame-Options": "DENY" };
  write("pages", (cache) =>
    cache.put(path, new Response(`<!doctype html>${copy.outerHTML}`, { headers })),
  );
}

/** Keeps the scripts, styles and map, which the browser has just fetched, and drops any older. */
export function keepFiles() {
  const links = all("script[src], link[rel=stylesheet]");
  const wanted = [
    ...links.map((each) => each.src ?? each.href),
    new URL(state.map, location.href).href,
  ];
  write("files", async (cache) => {
    const had = (await cache.keys()).map(({ url }) => url);
    const isOld = (url) => url.includes("/assets/") && !url.includes(state.assets);
    await cache.addAll(wanted.filter((url) => !had.includes(url)));
    await Promise.all(had.filter(isOld).map((url) => cache.delete(url)));
  });
}

/** Deletes the page's copy and all that was stored for a seat that has gone, secrets included. */
export async function forgetSeat() {
  await write("pages", (cache) => cache.delete(path));
  for (const key of Object.keys(localStorage))
    if (key.includes(` ${path} `)) localStorage.removeItem(key);
}

/** Gives the service worker the taps that wait, since it cannot read localStorage. */
export const shareTaps = (taps) =>
  write("taps", (cache) =>
    taps.length ? cache.put(path, new Response(JSON.stringify(taps))) : cache.delete(path),
  );

/** Asks the browser to send those taps even if the page is closed, and says whether it will. */
export async function sendInBackground() {
  if (!worksOffline) return false;
  await writing;
  const { sync } = /** @type {any} */ (await navigator.serviceWorker.ready);
  return Boolean(
    await sync?.register("taps").then(
      () => true,
      () => false,
    ),
  );
}

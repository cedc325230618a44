// The service worker. It shows pushes, opens pages with no signal, and sends the taps of a closed page.

import { ask, deliver, isOurs } from "./server.js";
import { serverKey, subscribe } from "./subscription.js";

const HOME = "/play";
const OFFLINE = "/offline";
const TIMEOUT = 5000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { assets } = /** @type {any} */ (self); // where they are: see assets.py

async function keepOfflinePage() {
  await (await caches.open("files")).addAll([OFFLINE, `${assets}page.css`]);
  await worker.skipWaiting();
}

/**
 * Fetches a page, or gives its copy if there is no signal.
 * The Home Screen's icon starts at the invitation, so that falls back to the seat's copy.
 */
async function pageOrCopy(request) {
  const { pathname } = new URL(request.url);
  const address = /^\/(j\/\w+\/\w+)?$/.test(pathname) ? HOME : pathname;
  const copy = await caches.match(address, { cacheName: "pages" });
  const page = await (copy
    ? ask(request.url, { redirect: "manual" }, TIMEOUT)
    : fetch(request)
  ).catch(() => null);
  if (page && (page.type === "opaqueredirect" || (isOurs(page) && page.status < 500))) {
    // If there is still a seat, its page will keep another.
    if (address === pathname) await (await caches.open("pages")).delete(address);
    return page;
  }
  return copy ?? page ?? (await caches.match(OFFLINE)) ?? Response.error();
}

const fileOrCopy = async (request) =>
  (await caches.match(request.url, { cacheName: "files", ignoreVary: true })) ?? fetch(request);

/** Sends the taps of closed pages. It rejects if any are left, so that the browser tries again. */
async function sendTaps() {
  const cache = await caches.open("taps");
  for (const { url } of await cache.keys()) {
    const taps = (await (await cache.match(url))?.text()) ?? "[]";
    for (const tap of JSON.parse(taps))
      if (!(await deliver(url, tap))) throw new Error("No signal");
    if (taps === (await (await cache.match(url))?.text())) await cache.delete(url);
  }
}

/** Shows a notification. One with a tag takes the place of the last, and still rings. */
function ring({ body, tag = "" }) {
  const options = {
    body,
    tag,
    renotify: Boolean(tag),
    icon: `${assets}icon-192.png`,
  };
  return worker.registration.showNotification("Scotland Yard", options);
}

async function renewAlerts() {
  const response = await subscribe(worker.registration.pushManager, await serverKey());
  // A browser with no seat is refused, and has nothing to miss.
  if (!response.ok && response.status !== 403) throw new Error("Not taken");
}

worker.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));

// An earlier release kept its copy of the page under that name.
worker.addEventListener("activate", (event) => event.waitUntil(caches.delete("seat")));

worker.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  if (method !== "GET" || url.endsWith(".pdf")) return;
  if (mode === "navigate") event.respondWith(pageOrCopy(event.request));
  else if (/\/assets\/|\/map\.svg/.test(url)) event.respondWith(fileOrCopy(event.request));
});

worker.addEventListener("sync", (event) =>
  /** @type {ExtendableEvent} */ (event).waitUntil(sendTaps()),
);

worker.addEventListener("push", (event) => event.waitUntil(ring(event.data.json())));

worker.addEventListener("pushsubscriptionchange", (event) => {
  const body = "Alerts have stopped. Open the game to turn them on again.";
  event.waitUntil(renewAlerts().catch(() => ring({ body })));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const opening = worker.clients
    .matchAll({ type: "window", includeUncontrolled: true })
    .then((pages) => {
      const page = pages.find(({ url }) => new URL(url).pathname === HOME);
      return page ? page.focus() : worker.clients.openWindow(HOME);
    });
  event.waitUntil(opening);
});

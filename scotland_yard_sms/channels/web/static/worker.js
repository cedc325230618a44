// The service worker. It shows pushes, and opens the seat's page when there is no signal.

const HOME = "/play";
const PATIENCE = 5000;

/** A tunnel that is down, or a station's Wi-Fi, answers too, but not as we do. */
async function pageOrSpare(request) {
  const spare = await caches.match(HOME);
  if (!spare) return fetch(request);
  const page = await fetch(request, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (!page?.ok || !page.headers.has("Content-Security-Policy")) return spare;
  await caches.delete("seat"); // if there is still a seat, its page will keep another
  return page;
}

self.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const isHome = mode === "navigate" && method === "GET" && ["/", HOME].includes(new URL(url).pathname);
  if (isHome) event.respondWith(pageOrSpare(event.request));
});

self.addEventListener("push", (event) => {
  event.waitUntil(self.registration.showNotification("Scotland Yard", { body: event.data.text() }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const opening = self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((pages) => {
    const page = pages.find(({ url }) => new URL(url).pathname === HOME);
    return page ? page.focus() : self.clients.openWindow(HOME);
  });
  event.waitUntil(opening);
});

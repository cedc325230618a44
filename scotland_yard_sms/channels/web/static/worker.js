// The service worker. It only shows pushes, and opens the seat's page when one is tapped.

self.addEventListener("push", (event) => {
  event.waitUntil(self.registration.showNotification("Scotland Yard", { body: event.data.text() }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const opening = self.clients.matchAll({ type: "window", includeUncontrolled: true }).then((pages) => {
    const page = pages.find(({ url }) => new URL(url).pathname === "/play");
    return page ? page.focus() : self.clients.openWindow("/play");
  });
  event.waitUntil(opening);
});

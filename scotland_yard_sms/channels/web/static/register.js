// Starts the service worker. Only https has them, and a page in a frame has no use for one.

export const hasWorker = Boolean(navigator.serviceWorker) && window === top;

if (hasWorker) navigator.serviceWorker.register("/worker.js").catch(() => {});

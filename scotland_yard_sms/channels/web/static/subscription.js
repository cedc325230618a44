// Gives the server a subscription to Web Push. Both the page and the service worker do it.

import { ask, isOurs, post } from "./server.js";

const PUSH_PATH = "/play/push";

/** Gives the server's key, which is empty if it sends no pushes. It rejects if out of touch. */
export async function serverKey() {
  const response = await ask(PUSH_PATH);
  if (!response.ok || !isOurs(response)) throw new Error("Not our answer");
  return response.text();
}

/**
 * Offers this browser's subscription, or a new one if that is dead, and gives the last answer.
 * @param {PushManager} pushManager
 * @param {string} key
 */
export function subscribe(pushManager, key) {
  async function offer() {
    const subscription = await pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    });
    return post(PUSH_PATH, { subscription: JSON.stringify(subscription) });
  }
  // Two renewals at once could each end the subscription that the other made.
  return navigator.locks.request(PUSH_PATH, async () => {
    try {
      const response = await offer();
      if (response.status !== 410) return response;
    } catch (error) {
      if (error.name !== "InvalidStateError") throw error; // which says that it was for another key
    }
    await (await pushManager.getSubscription())?.unsubscribe();
    return offer();
  });
}

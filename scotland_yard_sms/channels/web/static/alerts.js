// Asks for Web Push, so that a page in a pocket can ring, and sees that it stays on.

import { byId, onPress } from "./dom.js";
import { hasWorker } from "./register.js";
import { stored } from "./state.js";
import { serverKey, subscribe } from "./subscription.js";

const MINUTE = 60000;

const alerts = byId("alerts");
const dismissed = stored("dismissed", "");

function say(words, onclick) {
  const [offer, close] = alerts.children;
  const dismiss = () => {
    dismissed.set(words);
    alerts.hidden = true;
  };
  Object.assign(offer, { textContent: words, onclick: onclick ?? dismiss });
  close.onclick = dismiss;
  alerts.hidden = dismissed.get() === words;
}

const warn = () =>
  say("No alerts here, so keep this page in view. On an iPhone, Add to Home Screen gives them.");

async function turnOn(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  if (!(await subscribe(pushManager, key)).ok) throw new Error("Not taken");
  dismissed.set("");
  alerts.hidden = true;
  return true;
}

/** Turns alerts on, or says why they are off. It gives true if they are on. */
async function check() {
  const key = document.hidden ? null : await serverKey().catch(() => null);
  if (key === null) return;
  if (!key || !hasWorker || !window.PushManager || Notification.permission === "denied")
    return warn();
  // Safari asks only in answer to a tap.
  const ask = () =>
    Notification.requestPermission()
      .then(() => turnOn(key))
      .catch(warn);
  if (Notification.permission !== "granted") return say("Tap to get alerts in your pocket", ask);
  return turnOn(key).catch(() => say("Alerts have stopped. Tap to turn them on again", ask));
}

// Only the server hears that a subscription has died, so the page keeps asking.
if (alerts) {
  check();
  setInterval(check, MINUTE);
  document.addEventListener("visibilitychange", check);
  window.addEventListener("online", check);
  onPress("#check-alerts", async () => {
    dismissed.set("");
    if (await check()) say("Alerts are on.");
  });
}

// Asks for Web Push, so that a page in a pocket can ring.

const alerts = document.getElementById("alerts");

async function subscribe(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const response = await post("/play/push", { subscription: JSON.stringify(subscription) });
  if (!response.ok) throw new Error("Not taken");
  alerts.hidden = true;
}

function warnOfNoAlerts() {
  alerts.hidden = false;
  alerts.textContent = "No alerts here: keep this page in view. On an iPhone, Add to Home Screen first. ✕";
  alerts.onclick = () => (alerts.hidden = true);
}

async function offerAlerts() {
  const response = await fetch("/play/push").catch(() => null);
  if (!response?.ok) return setTimeout(() => offerAlerts().catch(warnOfNoAlerts), RETRY); // no signal
  const key = await response.text();
  if (!key || !window.PushManager || Notification.permission === "denied") return warnOfNoAlerts();
  if (Notification.permission === "granted") return subscribe(key);
  alerts.hidden = false;
  // Safari asks only in answer to a tap.
  alerts.onclick = () => Notification.requestPermission().then(() => subscribe(key)).catch(warnOfNoAlerts);
}

if (alerts) offerAlerts().catch(warnOfNoAlerts);

// Taps wait in this browser until the server has them, and go one at a time, in order.

const RETRY = 2000;
const TAP_PATIENCE = 10000;

const state = () => document.getElementById("state").dataset;
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** A value for this game that outlasts a reload, unless the browser forbids that. */
function kept(name) {
  const key = `${name} ${state().game}`;
  let value = [];
  try {
    value = JSON.parse(localStorage.getItem(key)) ?? [];
  } catch {}
  return {
    get: () => value,
    set(changed) {
      value = changed;
      try {
        if (value.length) localStorage.setItem(key, JSON.stringify(value));
        else localStorage.removeItem(key);
      } catch {}
    },
  };
}

const unsent = kept("taps");
let isSending = false;
let isOutOfTouch = false;

function showContact(lost = isOutOfTouch) {
  const [banner, texts] = [document.getElementById("contact"), unsent.get().map(({ text }) => text)];
  isOutOfTouch = lost;
  banner.hidden = !lost;
  banner.textContent = texts.length
    ? `Not sent yet, still trying: ${texts.join("; ")}`
    : "No signal. Play on: your taps are kept and sent later.";
}

function post(path, fields) {
  const body = new URLSearchParams({ game: state().game, ...fields });
  return fetch(path, { method: "POST", body, signal: AbortSignal.timeout(TAP_PATIENCE) });
}

async function sendTaps() {
  if (isSending) return;
  isSending = true;
  while (unsent.get().length) {
    const { text, token, at } = unsent.get()[0];
    const age = Math.floor((Date.now() - at) / 1000);
    const response = await post(HOME, { text, token, age }).catch(() => null);
    // A tunnel that is down, or a station's Wi-Fi, answers with anything but these.
    const isDone = [204, 413].includes(response?.status);
    if (isDone) unsent.set(unsent.get().slice(1));
    showContact(!isDone);
    if (!isDone) await pause(RETRY);
  }
  isSending = false;
}

function tap(text) {
  const token = crypto.getRandomValues(new Uint32Array(3)).join("-");
  unsent.set([...unsent.get(), { text, token, at: Date.now() }]);
  showContact();
  sendTaps();
}

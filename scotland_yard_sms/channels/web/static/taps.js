// Taps wait in this browser until the server has them, and go one at a time, in order.

const RETRY = 2000;
const TAP_PATIENCE = 10000;

const state = () => document.getElementById("state").dataset;
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** A list for this game that outlasts a reload and is shared by its tabs, unless that is forbidden. */
function kept(name) {
  const key = `${name} ${state().game}`;
  let unstored = null;
  return {
    get() {
      try {
        return unstored ?? JSON.parse(localStorage.getItem(key)) ?? [];
      } catch {
        return [];
      }
    },
    set(list) {
      try {
        if (list.length) localStorage.setItem(key, JSON.stringify(list));
        else localStorage.removeItem(key);
        unstored = null;
      } catch {
        unstored = list;
      }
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
  if (texts.some((text) => /^sos\b/i.test(text))) {
    banner.prepend("Nobody has had your SOS. If anyone is in danger, call 911 or 112 now. ");
  }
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
    if (isDone) unsent.set(unsent.get().filter((each) => each.token !== token));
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

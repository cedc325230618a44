// Taps wait in this browser until the server has them, and go one at a time, in order.
// An SOS goes first.

import { byId } from "./dom.js";
import { sendInBackground, shareTaps } from "./offline.js";
import { deliver, pause } from "./server.js";
import { changed, kind, onChange, path, silence, state, stored } from "./state.js";

export const RETRY = 2000;
const SLOW = 2000; // after which a tap on its way is said to be waiting
const MINUTE = 60000;

const unsent = stored("taps", []);
let delivered = []; // those that the server has taken, until news shows what came of them
let isSending = false;
let hasBackground = false;
let isSlow = false;
let isCutOff = false;

export const isOutOfTouch = () => isCutOff || isSlow;

/** The taps whose results the page does not have yet, in order. */
export const pending = () => [...delivered, ...unsent.get()];

export const isSos = ({ says }) => /^\W*(s\.?o\.?s\b|🆘)/iu.test(says);
const inOrder = (taps) => [...taps.filter(isSos), ...taps.filter((each) => !isSos(each))];

function keep(taps) {
  unsent.set(taps);
  shareTaps(inOrder(taps));
}

function noteSlow() {
  isSlow = true;
  changed();
  sendInBackground().then((will) => {
    hasBackground = will;
    changed();
  });
}

/** Notes a request for news. It gives a function to call with whether that was answered. */
export function noteAsking() {
  const covered = delivered;
  return (isAnswered) => {
    if (isAnswered) delivered = delivered.filter((each) => !covered.includes(each));
    isCutOff = !isAnswered;
    if (isAnswered) sendTaps(); // a tab that has closed may have left some
  };
}

/** Tries to send one tap, and says whether the server now has it. */
async function send(made) {
  const timer = setTimeout(noteSlow, SLOW);
  const isDone = await deliver(path, made);
  clearTimeout(timer);
  if (!isDone) {
    noteSlow();
    return false;
  }
  [isSlow, delivered] = [false, [...delivered, made]];
  keep(unsent.get().filter(({ token }) => token !== made.token));
  document.dispatchEvent(new Event("delivered"));
  changed();
  return true;
}

export async function sendTaps() {
  if (isSending) return;
  isSending = true;
  while (unsent.get().length) {
    if (!(await send(inOrder(unsent.get())[0]))) await pause(RETRY);
  }
  isSending = isSlow = false;
}

/**
 * Sends a button's `command`, or else `text`. It `says` what it is while it waits.
 * @param {{ says: string, command?: string, text?: string, leadsTo?: object }} sent
 */
export function tap(sent) {
  const made = {
    ...sent,
    game: state.game,
    token: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  };
  keep([...unsent.get(), made]);
  changed();
  if (isSending && isSos(made)) send(made); // the tap on its way may be hanging
  sendTaps();
}

function wordsOfContact(taps) {
  const listed = taps.map(({ says }) => says).join("; ");
  if (!isOutOfTouch()) return listed && `Sending: ${listed}`;
  if (kind === "demo") return "The demo has ended.";
  if (kind === "screen") return "No contact. This may be out of date.";
  return [
    taps.some(isSos) && "Nobody has had your SOS. If anyone is in danger, call 911 or 112 now.",
    listed ? `No signal. Waiting to send: ${listed}.` : "No signal. Play on: your taps are kept.",
    listed && !hasBackground && "Keep this page open.",
    silence() > MINUTE &&
      navigator.onLine &&
      kind === "seat" &&
      "If the address has changed, ask the organizer for a new invitation.",
  ]
    .filter(Boolean)
    .join(" ");
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden && unsent.get().length) sendInBackground();
});

onChange(() => {
  const [contact, words] = [byId("contact"), wordsOfContact(unsent.get())];
  contact.hidden = !words;
  contact.className =
    unsent.get().some(isSos) && isOutOfTouch() ? "urgent" : isOutOfTouch() ? "lost" : "";
  if (contact.textContent !== words) contact.textContent = words; // each change is read aloud
});

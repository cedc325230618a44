// Keeps the page up to date, by a request that the server holds until there is news.

import { all, byId, element, morph } from "./dom.js";
import { forgetSeat, keepOfflineCopy } from "./offline.js";
import { ask, isOurs, pause } from "./server.js";
import { changed, kind, path, setClock, state } from "./state.js";
import { noteAsking, RETRY } from "./taps.js";

const HOLD = 35000; // longer than the server holds a request
const TIMEOUT = 6000; // for one that is not held
const REST = kind === "seat" ? 500 : 1500; // between requests. Only a seat's are held, so it needs less

let round = new AbortController(); // of one request, and the rest after it
let isUpToDate = false;

/** Does `change`, and scrolls the open panel so that what is in use there has not moved. */
function keepingPlace(change) {
  const [used] = [...all(".panel :focus"), ...all(".panel .fold[open]")];
  const top = used?.getBoundingClientRect().top;
  change();
  if (used?.isConnected) used.closest(".panel").scrollTop += used.getBoundingClientRect().top - top;
}

function takeNews(html) {
  const parts = [...Object.assign(element("template"), { innerHTML: html }).content.children];
  const { assets } = JSON.parse(parts[0].dataset.state);
  if (assets !== state.assets) return location.reload(); // the server has been upgraded
  keepOfflineCopy(parts);
  keepingPlace(() => {
    for (const part of parts) morph(byId(part.id), part);
  });
}

/** Asks once, takes any news, and gives the milliseconds to rest before asking again. */
async function askForNews(signal) {
  // On opening, waking, tapping or losing touch it cannot wait, so it asks in a way that is not held.
  const isHeld = isUpToDate && kind === "seat";
  const options = { cache: "no-store", headers: { "If-None-Match": `"${state.version}"` }, signal };
  const response = await (isHeld
    ? ask(`${path}/news`, options, HOLD)
    : ask(`${path}/news?now`, options, TIMEOUT));
  if (response.status === 205 || (response.status === 404 && isOurs(response))) {
    await forgetSeat().catch(() => {});
    location.reload();
    await pause(HOLD);
  }
  if (!response.headers.has("X-Now")) throw new Error("Not our answer");
  setClock(Number(response.headers.get("X-Now")));
  if (response.ok) takeNews(await response.text());
  if (kind === "seat") return response.ok || !isHeld ? 0 : REST;
  return 1000 * Number(response.headers.get("Retry-After")) || REST;
}

export async function listen() {
  for (;;) {
    const answered = noteAsking();
    round = new AbortController();
    const rest = await askForNews(round.signal).catch(() => null);
    if (round.signal.aborted) continue;
    isUpToDate = rest !== null;
    answered(isUpToDate);
    changed();
    await pause(rest ?? RETRY, round.signal);
  }
}

function askAgainNow() {
  isUpToDate = false;
  round.abort();
}

// A request may have died while the phone slept, and nothing would say so until it timed out.
document.addEventListener("visibilitychange", () => document.hidden || askAgainNow());
document.addEventListener("delivered", askAgainNow);
window.addEventListener("online", askAgainNow);
window.addEventListener("offline", askAgainNow);

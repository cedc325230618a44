// Keeps the page up to date, by a request that the server holds until there is news.

import { all, byId, element, holdBack, morph } from "./dom.js";
import { forgetSeat, keepSpare } from "./offline.js";
import { ask, isOurs, pause } from "./server.js";
import { changed, kind, path, setClock, state } from "./state.js";
import { noteAsking, RETRY } from "./taps.js";

const HOLD = 35000; // longer than the server holds a request
const PATIENCE = 6000; // for one that is not held
const BEAT = kind === "seat" ? 500 : 1500; // between requests, unless the server says. Only a seat's are held

let asking = new AbortController();
let isUpToDate = false;
let interrupt = () => {};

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
  const before = all("#moves .act");
  keepSpare(parts);
  keepingPlace(() => {
    for (const part of parts) morph(byId(part.id), part);
  });
  holdBack(all("#moves .act").filter((each) => !before.includes(each)));
}

/** Gives the milliseconds to rest before asking again. */
async function askForNews() {
  // On opening, waking, tapping or losing touch it cannot wait, so it asks in a way that is not held.
  const [isHeld, had] = [isUpToDate && kind === "seat", state.version];
  const options = { cache: "no-store", headers: { "If-None-Match": `"${had}"` } };
  asking = new AbortController();
  isUpToDate = true;
  const response = await ask(
    `${path}/news${isHeld ? "" : "?now"}`,
    options,
    isHeld ? HOLD : PATIENCE,
    asking,
  );
  if (response.status === 205 || (response.status === 404 && isOurs(response))) {
    await forgetSeat().catch(() => {});
    location.reload();
    await pause(HOLD);
  }
  if (!response.headers.has("X-Now")) throw new Error("Not our answer");
  setClock(Number(response.headers.get("X-Now")));
  if (response.ok) takeNews(await response.text());
  if (kind === "seat") return response.ok || !isHeld ? 0 : BEAT;
  return 1000 * Number(response.headers.get("Retry-After")) || BEAT;
}

export async function listen() {
  for (;;) {
    const answered = noteAsking();
    let isInterrupted = false;
    const interrupted = new Promise((resume) => {
      interrupt = () => {
        [isInterrupted, isUpToDate] = [true, false];
        asking.abort();
        resume(null);
      };
    });
    const rest = await askForNews().catch(() => null);
    if (isInterrupted) continue;
    isUpToDate = rest !== null;
    answered(isUpToDate);
    changed();
    await Promise.race([pause(rest ?? RETRY), interrupted]);
  }
}

// A request may have died while the phone slept, and nothing would say so until it timed out.
document.addEventListener("visibilitychange", () => document.hidden || interrupt());
document.addEventListener("landed", () => interrupt());
window.addEventListener("online", () => interrupt());
window.addEventListener("offline", () => interrupt());

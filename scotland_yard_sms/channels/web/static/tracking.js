// Reports the stop that a detective has come to, if they allow it. Only the stop leaves the phone.

import { byId } from "./dom.js";
import { nameOf, stops } from "./map.js";
import { metresBetween, nearestTo } from "./search.js";
import { onChange, state, stored } from "./state.js";
import { tap } from "./taps.js";

// Metres.
const POOR_FIX = 50;
const AT_A_STOP = 100;
const RUNNING = 4; // a second. Anyone faster is still aboard
const DWELL = 5000; // milliseconds at a stop before it counts

const [isOn, lastReported] = [stored("tracking", false), stored("tracked", 0)];
const [toggle, note] = [byId("is-tracking"), byId("tracking-note")];
let watch = null;
let arrival = { stop: 0, timer: 0 };

/** The stop that a fix is at, beyond doubt, or else 0. */
function stopAt(coords) {
  if (!stops.size || coords.accuracy > POOR_FIX || coords.speed > RUNNING) return 0;
  const [first, second] = nearestTo(coords);
  const metres = metresBetween(coords, first);
  return metres <= AT_A_STOP && metresBetween(coords, second) - metres > coords.accuracy
    ? first.id
    : 0;
}

function report(stop) {
  const own = state.scene.detectives.find(({ name }) => name === state.me);
  // A report that was taken back or put right by hand is not made again until they have left.
  const isNew = stop !== lastReported.get() && (!own?.at || stop !== own.track[0]);
  if (!isNew || !state.reports || (state.isOut && stop !== state.hq)) return;
  lastReported.set(stop);
  tap({ says: `At ${nameOf(stop)}`, command: JSON.stringify([{ type: "At", stops: [stop] }]) });
}

function arriveAt(stop) {
  if (stop === arrival.stop) return;
  clearInterval(arrival.timer);
  // A phone that stands still gets no new fix, and the head start may end meanwhile.
  arrival = { stop, timer: stop && setInterval(() => document.hidden || report(stop), DWELL) };
}

function takeFix({ coords }) {
  note.textContent =
    coords.accuracy > POOR_FIX ? "The fix is too poor here, so report by hand." : "";
  const last = stops.get(lastReported.get());
  if (last && metresBetween(coords, last) > AT_A_STOP + 2 * coords.accuracy + POOR_FIX)
    lastReported.set(0);
  arriveAt(stopAt(coords));
}

function takeFailure({ code, PERMISSION_DENIED }) {
  const isDenied = code === PERMISSION_DENIED;
  note.textContent = isDenied
    ? "Your browser does not allow it here."
    : "No fix here, so report by hand.";
  if (isDenied) isOn.set(false);
  arriveAt(0);
  follow();
}

function follow() {
  byId("tracking").hidden = !state.tracks || !navigator.geolocation;
  toggle.checked = isOn.get();
  const isWanted = isOn.get() && state.tracks && stops.size > 0 && !document.hidden;
  if (isWanted && watch === null) {
    watch = navigator.geolocation.watchPosition(takeFix, takeFailure, { enableHighAccuracy: true });
  } else if (!isWanted && watch !== null) {
    navigator.geolocation.clearWatch(watch);
    watch = null;
    arriveAt(0);
  }
}

toggle.addEventListener("change", () => {
  isOn.set(toggle.checked);
  follow();
});
document.addEventListener("visibilitychange", follow);
onChange(follow);

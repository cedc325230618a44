// The seat's map: fetching it, marking it, and keeping what matters in view.

import { all, byId, element } from "./dom.js";
import { draw, pinsOf, places, prepare } from "./marks.js";
import { keepFiles } from "./offline.js";
import { ask, pause } from "./server.js";
import { changed, onChange, serverNow, state } from "./state.js";
import { frame, onScreen, showAll, viewport, wholeMap } from "./viewport.js";

const STALE_MINUTES = 10;
const LEFT_ALONE = 15000; // milliseconds for which news does not move a map that was moved by hand
const MARGIN = 45; // units of the map, so that a stop at its edge can be brought clear of the buttons
// Screen pixels for each unit of the map.
const BIG_ENOUGH = 1.1; // for the whole map to be read
const OVERVIEW = 0.8;
const RETRY = 3000;
const TIMEOUT = 30000;

/** The stops by number. Each has its name, aliases, position and moves. */
export const stops = new Map();
const layers = [];
let address = "";
let drawn = "";
let framed = "";
let movedAt = Number.NEGATIVE_INFINITY;
let pins = [];

/** Registers a function whose fields are added to the scene, or replace its own. */
export const addMarks = (marks) => layers.push(marks);

export const nameOf = (stop) => `${stop} ${stops.get(stop)?.name ?? ""}`;

export function noteMovedByHand() {
  movedAt = performance.now();
}

/** Has the next change frame the map afresh, however it has been moved. */
export function reframe() {
  [movedAt, framed] = [Number.NEGATIVE_INFINITY, ""];
}

async function load(wanted) {
  address = wanted;
  const text = await ask(wanted, {}, TIMEOUT)
    .then((response) => response.text())
    .catch(() => "");
  const svg = /** @type {any} */ (
    new DOMParser().parseFromString(text || "<none/>", "image/svg+xml").documentElement
  );
  if (address !== wanted) return;
  if (!svg.querySelector("metadata"))
    return pause(RETRY).then(() => address === wanted && load(wanted));
  for (const stop of JSON.parse(svg.querySelector("metadata").textContent))
    stops.set(stop.id, stop);
  // The key is under Game, where nothing lies over it.
  for (const part of all(".legend, svg > rect, .stop title", svg)) part.remove();
  const foot = Math.max(...all(".stop", svg).map((stop) => Number(stop.dataset.y)));
  svg.setAttribute(
    "viewBox",
    [-MARGIN / 3, -MARGIN, svg.viewBox.baseVal.width + MARGIN, foot + 2.3 * MARGIN].join(" "),
  );
  viewport.replaceChildren(svg);
  prepare();
  drawn = framed = "";
  keepFiles();
  changed();
}

const minutesSince = (at) => Math.max(0, Math.floor((serverNow() - at) / 60));

/** Updates each age and countdown. While the server's time is not known, they are times of day. */
function tellTimes() {
  for (const time of all("time[data-at], time[data-until]")) {
    const { at, until, clock } = time.dataset;
    const [minutes, left] = [minutesSince(at), Math.max(0, Math.ceil(until - serverNow()))];
    const age = minutes ? `${minutes} min ago` : "just now";
    const countdown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    time.textContent = Number.isNaN(serverNow()) ? clock : until ? countdown : age;
    time.classList.toggle("stale", minutes >= STALE_MINUTES);
  }
}

function labelOf({ name, at }) {
  const who = name === state.me ? "You" : name;
  if (!at || state.phase === "over" || minutesSince(at) === 0) return who;
  const clock = all("time[data-at]").find((time) => Number(time.dataset.at) === at)?.dataset.clock;
  return `${who} · ${Number.isNaN(serverNow()) ? clock : `${minutesSince(at)} min`}`;
}

/** Names at the map's edge, with an arrow, whoever is out of view. */
function drawEdges() {
  const box = viewport.getBoundingClientRect();
  const tags = pins.flatMap(({ stop, kind, label }) => {
    const { x, y } = onScreen(places.get(stop));
    const side =
      y < box.top ? "↑" : y > box.bottom ? "↓" : x < box.left ? "←" : x > box.right ? "→" : "";
    return side
      ? [{ side, tag: element("span", { class: `edge ${kind}` }, `${side} ${label}`) }]
      : [];
  });
  const along = (side) =>
    element(
      "div",
      { "data-side": side },
      ...tags.filter((each) => each.side === side).map(({ tag }) => tag),
    );
  byId("edges").replaceChildren(...[..."↑↓←→"].map(along));
}

const sceneNow = () => Object.assign({}, state.scene, ...layers.map((marks) => marks()));

const framingOf = ({ focus }) =>
  JSON.stringify([focus, viewport.offsetWidth, viewport.offsetHeight]);

function frameOn(scene) {
  [movedAt, framed] = [Number.NEGATIVE_INFINITY, framingOf(scene)];
  if (wholeMap() >= BIG_ENOUGH) return showAll();
  const covered = byId("notes").offsetHeight;
  if (scene.focus.length)
    frame(
      scene.focus.map((stop) => places.get(stop)),
      { covered },
    );
  else frame([places.get(state.hq)], { largest: OVERVIEW });
}

function drawMap() {
  tellTimes();
  if (address !== state.map) load(state.map);
  if (!places.size) return;
  const scene = sceneNow();
  const isFree = !framed || (performance.now() > movedAt + LEFT_ALONE && !scene.picked.length);
  if (isFree && framed !== framingOf(scene)) frameOn(scene);
  pins = pinsOf(scene, labelOf);
  if (drawn === JSON.stringify([scene, pins])) return;
  drawn = JSON.stringify([scene, pins]);
  draw(scene, labelOf);
  drawEdges();
}

/** Starts drawing the map. Call it last, so that every other part has updated its marks. */
export function startMap() {
  onChange(drawMap);
  setInterval(drawMap, 1000);
  new ResizeObserver(() => requestAnimationFrame(drawMap)).observe(viewport.parentElement);
}

viewport.addEventListener("moved", noteMovedByHand);
viewport.addEventListener("scroll", drawEdges);
viewport.addEventListener("zoom", drawEdges);

// The fit button goes back to what matters, and from there to the whole map.
byId("zoom-fit").onclick = () => {
  if (!places.size) return;
  if (movedAt > 0) return frameOn(sceneNow());
  showAll();
  noteMovedByHand();
};

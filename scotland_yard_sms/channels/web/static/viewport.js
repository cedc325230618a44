// Zooming the map. Panning is the browser's own scrolling, so touch and arrow keys come free.

import { byId } from "./dom.js";

// Screen pixels for each unit of the map.
const NAMES_LEGIBLE = 0.55;
const READABLE = 1.4; // names at 12 pixels
const LARGEST = 3;
const NOTCH = 1.4;
const CLEAR = { top: 40, right: 58, bottom: 44, left: 34 }; // pixels, for tags and the buttons

/** The map's window. It is sent "zoom" whenever the scale changes, and "moved" when it is moved by hand. */
export const viewport = byId("viewport");
let scale = 1;

export const scaleNow = () => scale;

const svg = () => viewport.querySelector("svg");
const sheet = () => svg().viewBox.baseVal;
export const wholeMap = () =>
  Math.min(
    (viewport.offsetWidth - 2) / sheet().width,
    (viewport.offsetHeight - 2) / sheet().height,
  );
const moved = () => viewport.dispatchEvent(new Event("moved"));

export function onScreen({ x, y }) {
  const { left, top, width } = svg().getBoundingClientRect();
  const pixels = width / sheet().width;
  return { x: left + (x - sheet().x) * pixels, y: top + (y - sheet().y) * pixels };
}

export function onMap({ x, y }) {
  const { left, top, width } = svg().getBoundingClientRect();
  const units = sheet().width / width;
  return { x: sheet().x + (x - left) * units, y: sheet().y + (y - top) * units };
}

function middle() {
  const box = viewport.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Puts `place` under `pivot`, at the scale that is wanted or the nearest that is allowed. */
function show(wanted, place, pivot) {
  scale = Math.max(wholeMap(), Math.min(wanted, LARGEST));
  Object.assign(svg().style, {
    width: `${sheet().width * scale}px`,
    height: `${sheet().height * scale}px`,
  });
  viewport.classList.toggle("far", scale < NAMES_LEGIBLE);
  const spot = onScreen(place);
  viewport.scrollBy(spot.x - pivot.x, spot.y - pivot.y);
  viewport.dispatchEvent(new Event("zoom"));
}

function zoomTo(wanted, pivot = middle()) {
  if (!svg()) return;
  show(wanted, onMap(pivot), pivot);
  moved();
}

/** Scrolls the map, and never the page, if `place` is out of sight or near the edge. */
export function bringIntoView(place, behavior = "smooth") {
  const [left, top] = [onScreen(place).x - middle().x, onScreen(place).y - middle().y];
  if (Math.abs(left) > viewport.clientWidth * 0.36 || Math.abs(top) > viewport.clientHeight * 0.3) {
    viewport.scrollBy({ left, top, behavior });
  }
}

export const showAll = () => show(0, { x: 0, y: 0 }, middle());

/** Shows all of these places, as large as they fit, clear of so many pixels `covered` at the top. */
export function frame(places, { covered = 0, largest = READABLE } = {}) {
  const above = Math.max(CLEAR.top, Math.min(covered + 22, viewport.clientHeight / 3));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const across = (viewport.clientWidth - CLEAR.left - CLEAR.right) / (right - left);
  const down = (viewport.clientHeight - above - CLEAR.bottom) / (bottom - top);
  const pivot = {
    x: middle().x + (CLEAR.left - CLEAR.right) / 2,
    y: middle().y + (above - CLEAR.bottom) / 2,
  };
  show(Math.min(largest, across, down), { x: (left + right) / 2, y: (top + bottom) / 2 }, pivot);
}

const zoomIn = () => zoomTo(scale * NOTCH);
const zoomOut = () => zoomTo(scale / NOTCH);
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
viewport.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key.startsWith("Arrow")) moved();
  ({ "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: () => zoomTo(0) })[event.key]?.();
};

viewport.onpointermove = (event) => {
  if (event.pointerType !== "mouse" || event.buttons !== 1) return;
  viewport.scrollBy(-event.movementX, -event.movementY);
  moved();
};

// A pinch on a trackpad arrives as the wheel with Ctrl held.
viewport.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey) return moved();
    event.preventDefault();
    zoomTo(scale * Math.exp(-event.deltaY / 200), { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);

const spread = ({ 0: one, 1: other }) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
let scalePerSpread = 0;
viewport.addEventListener(
  "touchstart",
  ({ touches }) => {
    if (touches.length === 2) scalePerSpread = scale / spread(touches);
  },
  { passive: true },
);
viewport.addEventListener(
  "touchmove",
  (event) => {
    if (event.touches.length !== 2) return moved();
    if (event.cancelable) event.preventDefault();
    const { 0: one, 1: other } = event.touches;
    const between = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    zoomTo(scalePerSpread * spread(event.touches), between);
  },
  { passive: false },
);

// Draws a scene (see page/scene.py) on the map.

import { all, element } from "./dom.js";
import { scaleNow, viewport } from "./viewport.js";

const INKS = 6;
const STOP_RADIUS = 12;
const LABEL_HEIGHT = 19;
const NEAR_TAG = 50; // as far as a tag goes to keep clear of the stops' names
const FURTHEST_TAG = 200;
const BEARINGS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.6, 1],
  [-0.6, 1],
  [0.6, -1],
  [-0.6, -1],
];
const RECENT_REPORTS = 3;

const shape = (name, attributes, ...children) => element(`svg:${name}`, attributes, ...children);
const [shading, lights, paths, rings, pinboard] = [1, 2, 3, 4, 5].map(() => shape("g"));
const pins = new Map(); // they outlive a scene, so that they glide from one stop to the next
let wanted = [];
let names = [];
let sheet = new DOMRect();

/** Where each stop is drawn. */
export const places = new Map();

/** Makes the map in the viewport ready to be drawn on. */
export function prepare() {
  const svg = viewport.querySelector("svg");
  places.clear();
  for (const stop of all(".stop", svg)) {
    const { stop: number, x, y } = stop.dataset;
    const radius = 0.7 * stop.querySelector("rect").getAttribute("width"); // HQ's mark is larger
    places.set(Number(number), { x: Number(x), y: Number(y), radius });
  }
  names = all(".stop text", svg).flatMap((text) => {
    const { x, y, width, height } = text.getBBox();
    const box = { x: x + width / 2, y: y + height / 2, width, height: height - 2 };
    const stop = places.get(Number(text.parentElement.dataset.stop));
    if (Math.hypot(box.x - stop.x, box.y - stop.y) < STOP_RADIUS - 2) return []; // its number
    text.classList.add("name");
    return { ...box, of: stop };
  });
  sheet = svg.viewBox.baseVal;
  svg.querySelector(".underlay").append(shading);
  svg.querySelector(".lines").after(lights, paths); // beneath the stops, so that no number is crossed out
  svg.querySelector(".overlay").append(rings, pinboard);
}

function disc(stop, radius, kind) {
  const { x, y } = places.get(stop);
  return shape("circle", { class: kind, cx: x, cy: y, r: radius, "data-stop": stop });
}

function closure(stop) {
  const { x, y } = places.get(stop);
  const slash = shape("path", { d: `M${x - 10} ${y + 10}l20 -20` });
  return shape("g", { class: "closure", "data-stop": stop }, disc(stop, 14, ""), slash);
}

function closedHop(stops) {
  const [from, to] = stops.map((stop) => places.get(stop));
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  return shape("path", { class: "closed-hop", d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` });
}

/** A curve between two stops. It bows, so that it hides neither the line nor the way back. */
function arc(fromStop, toStop, bow) {
  const [from, to] = [places.get(fromStop), places.get(toStop)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = { x: from.x + dx / 2 + dy * bow, y: from.y + dy / 2 - dx * bow };
  const edge = ({ x, y }) => {
    const share = STOP_RADIUS / Math.hypot(bend.x - x, bend.y - y);
    return `${x + (bend.x - x) * share} ${y + (bend.y - y) * share}`;
  };
  const crest = `${(bend.x + from.x + dx / 2) / 2} ${(bend.y + from.y + dy / 2) / 2}`;
  return {
    d: `M${edge(from)}Q${bend.x} ${bend.y} ${edge(to)}`,
    atCrest: `translate(${crest}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  };
}

function arrow(from, to, kind) {
  const { d, atCrest } = arc(from, to, 0.2);
  const head = shape("path", { class: "head", d: "M7 0L-5 6L-3 0L-5 -6z", transform: atCrest });
  return shape(
    "g",
    { class: `leg ${kind}` },
    shape("path", { class: "casing", d }),
    shape("path", { class: "shaft", d }),
    head,
  );
}

/** Each pair of stops that follow one another on any of these ways, once. */
function hopsOf(ways) {
  const hops = ways.flatMap((way) => way.slice(1).map((end, move) => [way[move], end]));
  return [...new Map(hops.map((hop) => [hop.join(), hop])).values()];
}

/** The stops at which these ways end, in order of number. */
export const endsOf = (ways) =>
  [...new Set(ways.map((way) => way[way.length - 1]))].sort((one, other) => one - other);

const legs = (route) =>
  route
    .slice(1)
    .flatMap(({ stop, how }, index) =>
      stop === route[index].stop ? [] : arrow(route[index].stop, stop, how),
    );

function tracks({ track }, number) {
  return track.slice(1).flatMap((stop, index) => {
    if (stop === track[index]) return [];
    const age = index >= track.length - 1 - RECENT_REPORTS ? "recent" : "";
    const { d } = arc(track[index], stop, -0.1 - 0.035 * (number % INKS));
    return shape("path", { class: `track ink-${number % INKS} ${age}`, d });
  });
}

function way({ way: stops = [] }, number) {
  if (!stops.length) return [];
  const points = stops.map((stop) => `${places.get(stop).x},${places.get(stop).y}`).join(" ");
  return shape(
    "g",
    { class: `way ink-${number % INKS}` },
    shape("polyline", { points }),
    disc(stops[stops.length - 1], 16, "goal"),
  );
}

const collide = (one, other) =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2;

const isOnSheet = ({ x, y, width, height }) =>
  Math.abs(x - sheet.x - sheet.width / 2) < (sheet.width - width) / 2 &&
  Math.abs(y - sheet.y - sheet.height / 2) < (sheet.height - height) / 2;

/** The nearest place for a tag that is clear of `taken`, starting above the stop or below by `side`. */
function spotNear({ x, y }, size, side, taken, furthest) {
  for (let gap = STOP_RADIUS + 3; gap < furthest; gap += 7) {
    for (const [across, down] of BEARINGS) {
      const spot = {
        ...size,
        x: x + across * (gap + size.width / 2),
        y: y + down * side * (gap + size.height / 2),
      };
      if (isOnSheet(spot) && !taken.some((other) => collide(spot, other))) return spot;
    }
  }
}

function placePin({ key, kind, stop, label, side }, taken) {
  if (!pins.has(key)) pins.set(key, pinboard.appendChild(shape("g")));
  const [pin, place] = [pins.get(key), places.get(stop)];
  const text = shape("text", { y: 4.2 }, label);
  const tag = shape("g", {}, text);
  pin.setAttribute("class", `pin ${kind}`);
  pin.dataset.stop = stop;
  pin.style.transform = `translate(${place.x}px, ${place.y}px)`;
  pin.replaceChildren(shape("circle", { r: place.radius }), tag);

  const [width, height, grown] = [
    text.getComputedTextLength() + 12,
    LABEL_HEIGHT,
    Math.min(2, Math.max(0.8, 0.9 / scaleNow())),
  ];
  const size = { width: width * grown + 2, height: height * grown + 2 };
  const spot = spotNear(place, size, side, [...taken, ...names], NEAR_TAG) ??
    spotNear(
      place,
      size,
      side,
      [...taken, ...names.filter(({ of }) => of === place)],
      viewport.matches(".far") ? NEAR_TAG : FURTHEST_TAG,
    ) ??
    spotNear(place, size, side, taken.slice(places.size), FURTHEST_TAG) ?? {
      ...size,
      x: place.x,
      y: place.y + size.height,
    };
  taken.push(spot);

  const [x2, y2] = [spot.x - place.x, spot.y - place.y];
  const share = place.radius / Math.hypot(x2, y2);
  tag.setAttribute("transform", `translate(${x2} ${y2}) scale(${grown})`);
  text.before(shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: 9.5 }));
  pin.prepend(shape("line", { x1: x2 * share, y1: y2 * share, x2, y2 }));
}

function placePins() {
  for (const [key, pin] of pins) {
    if (wanted.some((each) => each.key === key)) continue;
    pin.remove();
    pins.delete(key);
  }
  const taken = [...places.values()].map((place) => ({
    ...place,
    width: 2 * STOP_RADIUS,
    height: 2 * STOP_RADIUS,
  }));
  for (const pin of wanted) placePin(pin, taken);
}

export function pinsOf({ seen, route, detectives }, labelOf) {
  const his = route[route.length - 1]?.stop;
  return [
    { key: "mr-x", kind: "mr-x", stop: his, label: "Mr. X", side: 1 },
    ...detectives.map((detective, number) => ({
      key: `detective ${detective.name}`,
      kind: `detective ink-${number % INKS} ${detective.out ? "out" : ""}`,
      stop: detective.track[detective.track.length - 1],
      label: detective.out ? `${detective.name} · out` : labelOf(detective),
      side: -1,
    })),
    {
      key: "seen",
      kind: "seen",
      stop: seen?.stop === his ? undefined : seen?.stop,
      label: `Seen, turn ${seen?.turn}`,
      side: 1,
    },
  ].filter(({ stop }) => stop !== undefined);
}

/** Draws a scene. Scripts may add to it `next` and `later` ways, and lists of stops to ring. */
export function draw(scene, labelOf = (detective) => detective.name) {
  const {
    next = [],
    later = [],
    ends = [],
    boundFor = [],
    marked = [],
    picked = [],
    closedHops = [],
  } = scene;
  shading.replaceChildren(
    ...scene.couldBe.map((stop) =>
      disc(stop, 16, scene.byTicket?.includes(stop) ? "halo by-ticket" : "halo"),
    ),
    ...[...boundFor, ...ends].map((stop) => disc(stop, 18, "bound-for")),
  );
  lights.replaceChildren(
    ...scene.detectives.flatMap(way),
    ...hopsOf(later).map(([start, end]) =>
      shape("path", { class: "later", d: arc(start, end, 0.2).d }),
    ),
  );
  paths.replaceChildren(
    ...scene.detectives.flatMap(tracks),
    ...legs(scene.route),
    ...hopsOf(next).map(([start, end]) => arrow(start, end, "next")),
  );
  rings.replaceChildren(
    ...scene.closed.map(closure),
    ...closedHops.map(closedHop),
    ...marked.map((stop) => disc(stop, 21, "marked")),
    ...picked.map((stop) => disc(stop, 16, "picked")),
    ...(scene.spotlight ? [disc(scene.spotlight, 44, "spotlight")] : []),
  );
  wanted = pinsOf(scene, labelOf);
  placePins();
}

viewport.addEventListener("zoom", placePins);

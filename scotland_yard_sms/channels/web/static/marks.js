// Draws a scene (see scene.py) on the map.

const INKS = 6;
const STOP_RADIUS = 12;
const LABEL_HEIGHT = 19;
const RECENT_REPORTS = 3;

const places = new Map(
  [...svg.querySelectorAll(".stop")].map(({ dataset }) => [
    Number(dataset.stop),
    { x: Number(dataset.x), y: Number(dataset.y) },
  ]),
);

function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS(svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const underlay = svg.querySelector(".underlay");
const [paths, rings, pinboard] = [shape("g"), shape("g"), shape("g")];
svg.querySelector(".lines").after(paths); // beneath the stops, so that no number is crossed out
svg.querySelector(".overlay").append(rings, pinboard);

function disc(stop, radius, kind) {
  const { x, y } = places.get(stop);
  return shape("circle", { class: kind, cx: x, cy: y, r: radius, "data-stop": stop });
}

function closure(stop) {
  const { x, y } = places.get(stop);
  const slash = shape("path", { d: `M${x - 10} ${y + 10}l20 -20` });
  return shape("g", { class: "closure", "data-stop": stop }, disc(stop, 14, ""), slash);
}

/** Bows to one side, so that it hides neither the line beneath nor the way back. */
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

function legs(route) {
  return route.slice(1).flatMap(({ stop, how }, index) => {
    if (stop === route[index].stop) return [];
    const { d, atCrest } = arc(route[index].stop, stop, 0.2);
    return [
      shape("path", { class: "leg casing", d }),
      shape("path", { class: `leg ${how}`, d }),
      shape("path", { class: "arrow", d: "M7 0L-5 6L-3 0L-5 -6z", transform: atCrest }),
    ];
  });
}

function tracks({ track }, number) {
  return track.slice(1).flatMap((stop, index) => {
    if (stop === track[index]) return [];
    const age = index >= track.length - 1 - RECENT_REPORTS ? "recent" : "";
    const { d } = arc(track[index], stop, -0.1 - 0.035 * (number % INKS));
    return shape("path", { class: `track ink-${number % INKS} ${age}`, d });
  });
}

// Pins outlive a scene, so that they glide from one stop to the next.
const pins = new Map();

/** `row` counts labels from the stop: negative above it, positive below. */
function placePin({ key, kind, stop, label }, row) {
  if (!pins.has(key)) pins.set(key, pinboard.appendChild(shape("g")));
  const [pin, { x, y }] = [pins.get(key), places.get(stop)];
  const centre = row * (LABEL_HEIGHT + 1) + Math.sign(row) * 7;
  const text = shape("text", { y: centre + 4.2 }, label);
  const stem = shape("line", { y1: Math.sign(row) * STOP_RADIUS, y2: Math.sign(row) * 19 });
  pin.setAttribute("class", `pin ${kind}`);
  pin.dataset.stop = stop;
  pin.style.transform = `translate(${x}px, ${y}px)`;
  pin.replaceChildren(shape("circle", { r: STOP_RADIUS }), shape("g", {}, stem, text));
  const width = text.getComputedTextLength() + 14;
  const top = centre - LABEL_HEIGHT / 2;
  text.before(shape("rect", { x: -width / 2, y: top, width, height: LABEL_HEIGHT, rx: 9.5 }));
}

function pinsOf({ seen, route, detectives }, labelOf) {
  const wanted = detectives.map((detective, number) => ({
    key: `detective ${detective.name}`,
    kind: `detective ink-${number % INKS} ${detective.out ? "out" : ""}`,
    stop: detective.track.at(-1),
    label: detective.out ? `${detective.name} · out` : labelOf(detective),
    side: -1,
  }));
  wanted.push(
    { key: "seen", kind: "seen", stop: seen?.stop, label: `Seen, turn ${seen?.turn}`, side: 1 },
    { key: "mr-x", kind: "mr-x", stop: route.at(-1)?.stop, label: "Mr. X", side: 1 },
  );
  return wanted.filter(({ stop }) => stop !== undefined);
}

function placePins(wanted) {
  for (const [key, pin] of pins) {
    if (wanted.some((each) => each.key === key)) continue;
    pin.remove();
    pins.delete(key);
  }
  const stacked = new Map();
  for (const pin of wanted) {
    // A stop in the top row has no room above it.
    const side = places.get(pin.stop).y < 3 * LABEL_HEIGHT ? 1 : pin.side;
    const stack = `${pin.stop} ${side}`;
    stacked.set(stack, (stacked.get(stack) ?? 0) + side);
    placePin(pin, stacked.get(stack));
  }
}

function draw(scene, labelOf = ({ name }) => name) {
  underlay.replaceChildren(...scene.couldBe.map((stop) => disc(stop, 17, "halo")));
  paths.replaceChildren(...scene.detectives.flatMap(tracks), ...legs(scene.route));
  rings.replaceChildren(
    ...scene.closed.map(closure),
    ...(scene.spotlight ? [disc(scene.spotlight, 44, "spotlight")] : []),
  );
  placePins(pinsOf(scene, labelOf));
}

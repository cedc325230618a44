// The sheet that a tap on a stop opens, with what can be done there.

import { all, button, byId, element, fill, onPress } from "./dom.js";
import { closeMenus, isShowing, noteOpened, openTab } from "./layers.js";
import { addMarks, nameOf, stops } from "./map.js";
import { places } from "./marks.js";
import { changed, onChange, root, state } from "./state.js";
import { isOutOfTouch } from "./taps.js";
import { bringIntoView, onMap, scaleNow, viewport } from "./viewport.js";

const THUMB = 30; // pixels from a stop within which a tap means it
// The numbers that hold a stop's place in a button's JSON, as in page/stop_sheet.py.
const [HERE, BEFORE] = [/-1(?=[,}\]])/, /-2(?=[,}\]])/];

const extras = [];
let picked = null;
let stretch = null; // one that is being closed: its first stop, and the offer that was pressed

/** Registers a function that gives more elements for a stop's sheet. */
export const addToSheet = (make) => extras.push(make);

/** Opens a stop's sheet, or closes it given null. It says whether one was open. */
export function pick(stop) {
  const wasOpen = picked !== null;
  picked = stop;
  if (stop === null) stretch = null;
  if (stop !== null || wasOpen) root.dataset.hint = "";
  changed();
  if (stop !== null) {
    noteOpened();
    byId("stop-name").focus({ preventScroll: true });
  }
  return wasOpen;
}

/** Whether an offer is for the picked stop. With no signal Mr. X could be anywhere, so all are. */
const isFor = ({ dataset }) =>
  !dataset.stops ||
  (state.flight && isOutOfTouch()) ||
  dataset.stops.split(" ").includes(String(picked));

/** The offers for the picked stop, with its number and name put into them. */
function filledIn(offers) {
  for (const offer of all("[data-stops]", offers)) if (!isFor(offer)) offer.remove();
  for (const heading of all("h2", offers)) {
    heading.textContent = heading.textContent.replace("{stop}", () => nameOf(picked));
    heading.parentElement.setAttribute("aria-label", heading.textContent);
  }
  for (const each of all("[name=command]", offers)) {
    if (BEFORE.test(each.value)) each.name = "first-stop";
    else each.value = each.value.replace(HERE, picked);
    if (each.name === "command")
      each.dataset.says = each.dataset.says.replace("{stop}", () => nameOf(picked));
  }
  return [...offers.children];
}

function stretchOffer() {
  const { first, offer } = stretch;
  if (picked === first || !isFor(offer))
    return [element("p", {}, "Tap another stop on the same line.")];
  if (offer.dataset.closed?.includes(JSON.stringify([first, picked])))
    return [element("p", {}, "That stretch is closed already. Tap another stop.")];
  const [made] = all("button", offer.cloneNode(true));
  const says = made.dataset.says
    .replace("{before}", () => nameOf(first))
    .replace("{stop}", () => nameOf(picked));
  const value = made.value.replace(BEFORE, first).replace(HERE, picked);
  return [button({ class: "act main", name: "command", value, "data-says": says }, says)];
}

function factsOf(stop) {
  const { scene, minutes, hq } = state;
  return [
    stop === hq && "HQ",
    scene.closed.includes(stop) && "Closed",
    [
      [scene.boundFor, "His turn can end here"],
      [scene.byTicket, "He could be here by a black ticket"],
      [scene.couldBe, "He could be here"],
    ].find(([among]) => among.includes(stop))?.[1],
    ...Object.entries(minutes).map(
      ([name, to]) => to[stop] && `${to[stop]} min for ${name === state.me ? "you" : name}`,
    ),
  ]
    .filter(Boolean)
    .join(" · ");
}

onChange(() => {
  if (!isShowing("map") && root.dataset.tab !== "find") [picked, stretch] = [null, null];
  if (picked === null && byId("stop").contains(document.activeElement))
    viewport.focus({ preventScroll: true });
  byId("stop").hidden = picked === null;
  root.classList.toggle("picking", picked !== null);
  if (picked === null) return byId("stop-buttons").replaceChildren();
  byId("stop-name").textContent = nameOf(picked);
  byId("stop-facts").textContent = factsOf(picked);
  if (stretch) return fill(byId("stop-buttons"), stretchOffer());
  const offers = filledIn(document.importNode(byId("for-a-stop").content, true));
  const more = extras.flatMap((make) => make(picked));
  // What Mr. X is choosing comes before his ways of mending a mistake.
  fill(
    byId("stop-buttons"),
    state.flight?.plans.length ? [...more, ...offers] : [...offers, ...more],
  );
});

addMarks(() => ({ picked: [picked, stretch?.first].filter((stop) => stops.has(stop)) }));
onPress("#close-stop", () => pick(null));

onPress("[name=first-stop]", (pressed) => {
  stretch = { first: picked, offer: pressed.parentElement.cloneNode(true) };
  closeMenus();
  changed();
});

onPress("[data-pick]", ({ dataset }) => {
  if (!places.size) return;
  openTab("map");
  pick(Number(dataset.pick));
  bringIntoView(places.get(picked), "auto");
});

let pressedAt = null;
viewport.addEventListener("pointerdown", (event) => {
  pressedAt = event;
});
viewport.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  if (
    !places.size ||
    (pressedAt && Math.hypot(x - pressedAt.clientX, y - pressedAt.clientY) > THUMB / 3)
  )
    return;
  const spot = onMap({ x, y });
  const distance = (stop) =>
    Math.hypot(places.get(stop).x - spot.x, places.get(stop).y - spot.y) * scaleNow();
  const [closest] = [...places.keys()].sort((one, other) => distance(one) - distance(other));
  const named = target.closest("[data-stop]")?.dataset.stop; // its name, or a tag that points at it
  pick(named ? Number(named) : distance(closest) <= THUMB ? closest : null);
});

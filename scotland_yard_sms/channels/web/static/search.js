// Finding a stop by name, or by where the phone is. None of it reaches the server.

import { button, byId, element, fill, onPress } from "./dom.js";
import { stops } from "./map.js";
import { onChange, root, state } from "./state.js";

const MOST_FOUND = 8;
const JOINERS = [
  "and",
  "n",
  "at",
  "station",
  "stn",
  "stop",
  "street",
  "avenue",
  "ave",
  "road",
  "rd",
];
const METRES_A_DEGREE = 111_200;

const [search, note] = [byId("search"), byId("search-note")];
let position = null;

export function metresBetween(one, other) {
  const north = other.latitude - one.latitude;
  const east = (other.longitude - one.longitude) * Math.cos((one.latitude * Math.PI) / 180);
  return METRES_A_DEGREE * Math.hypot(north, east);
}

export const nearestTo = (here) =>
  [...stops.values()].sort((one, other) => metresBetween(here, one) - metresBetween(here, other));

function wordsOf(text) {
  const plain = text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .replace(/\bsaint\b/g, "st");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => words.length === 1 || !JOINERS.includes(word));
}

/** Whether two words differ by one letter added, dropped or changed, or by two swapped. */
function isSlip(typed, word) {
  const same = [...typed].findIndex((letter, index) => letter !== word[index]);
  const isSwap = typed[same] === word[same + 1] && typed[same + 1] === word[same];
  const skips = [[1, 0], [0, 1], [1, 1], ...(isSwap ? [[2, 2]] : [])];
  return (
    typed.length > 3 &&
    skips.some(([own, its]) => typed.slice(same + own) === word.slice(same + its))
  );
}

/** How well a stop matches what was typed. Lower is better, and Infinity is no match. */
function rank(typed, { id, name, aliases }) {
  const names = [name, ...aliases].map(wordsOf);
  const fits = (test) => (words) => typed.every((part) => words.some((word) => test(part, word)));
  const begins = fits((part, word) => word.startsWith(part));
  const tests = [
    typed.includes(String(id)),
    names.some((words) => typed.join() === words.join()),
    fits((part, word) => word === part)(names[0]),
    begins(names[0]),
    begins([String(id), ...names.flat()]),
    fits((part, word) => word.startsWith(part) || isSlip(part, word))(names.flat()),
  ];
  return tests.includes(true) ? tests.indexOf(true) + name.length / 100 : Number.POSITIVE_INFINITY;
}

/** The stops to list before any typing: those on the seat's way, then those near its last. */
function likely() {
  const { route, detectives } = state.scene;
  const own = detectives.find(({ name }) => name in state.minutes);
  const last = stops.get(route[route.length - 1]?.stop ?? own?.track[0] ?? state.hq);
  const around = last ? nearestTo(last) : [];
  return [
    ...new Set([...(own?.way.slice(1) ?? []).map((stop) => stops.get(stop)), ...around]),
  ].filter(Boolean);
}

function draw() {
  if (root.dataset.tab !== "find") {
    [search.value, position, note.textContent] = ["", null, ""];
    return;
  }
  const typed = wordsOf(search.value);
  byId("find").classList.toggle("searching", typed.length > 0);
  const matches = () =>
    [...stops.values()]
      .filter((stop) => rank(typed, stop) < Number.POSITIVE_INFINITY)
      .sort((one, other) => rank(typed, one) - rank(typed, other));
  const found = typed.length ? matches() : position ? nearestTo(position) : likely();
  const row = (stop) => {
    const far =
      position &&
      !typed.length &&
      element("small", {}, `${Math.round(metresBetween(position, stop) / 10) * 10} m`);
    const name = button(
      { class: "stop-name", "data-pick": stop.id },
      element("b", {}, stop.id),
      ` ${stop.name}`,
    );
    return element("li", { "data-key": stop.id }, name, far);
  };
  const none = element("li", { class: "quiet" }, "No such stop. Try its number.");
  fill(byId("found"), found.length ? found.slice(0, MOST_FOUND).map(row) : [none]);
}

onPress("#nearest", () => {
  note.textContent = "Finding where you are…";
  const show = (coords, words) => {
    [search.value, position, note.textContent] = ["", coords, words];
    draw();
  };
  const giveUp = () => show(null, "No position here. Find the stop by name.");
  if (!navigator.geolocation) return giveUp();
  navigator.geolocation.getCurrentPosition(({ coords }) => show(coords, ""), giveUp, {
    enableHighAccuracy: true,
    timeout: 10000,
  });
});

search.addEventListener("input", draw);
search.addEventListener(
  "keydown",
  ({ key }) => key === "Enter" && byId("found").querySelector("button")?.click(),
);
onChange(draw);

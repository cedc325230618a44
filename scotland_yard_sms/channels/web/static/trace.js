// A hunter's own working on the map: marks, and traces of what Mr. X has declared. It stays here.

import { button, element, onPress } from "./dom.js";
import { addMarks, nameOf, reframe, stops } from "./map.js";
import { endsOf } from "./marks.js";
import { changed, state, stored } from "./state.js";
import { addToSheet, pick } from "./stops.js";

const marked = stored("marks", []);
let traced = { from: 0, clues: "" };

const clues = () => JSON.stringify([state.scene.seen, state.turns]);
const isTracing = () => traced.clues === clues();

/** The ways from a stop: by every move since, if he was seen there, or else by his last turn. */
function trace(start) {
  const turns = start === state.scene.seen?.stop ? state.turns : state.turns.slice(-1);
  let ways = [[start]];
  for (const { modes, tickets } of turns) {
    let leads = ways.map((way) => ({ way, left: tickets }));
    for (const mode of modes) {
      const onward = leads.flatMap(({ way, left }) =>
        Object.entries(stops.get(way[way.length - 1]).moves).flatMap(([by, ends]) =>
          ends.map((end) => ({ way: [...way, end], left: left - Number(by !== mode) })),
        ),
      );
      // One way to each stop is enough to draw, and keeps a long trace small.
      leads = [
        ...new Map(
          onward
            .filter(({ left }) => left >= 0)
            .map((lead) => [`${lead.way.slice(-2)} ${lead.left}`, lead]),
        ).values(),
      ];
    }
    ways = leads.map(({ way }) => way);
  }
  return ways;
}

addMarks(() => ({ marked: marked.get() }));
addMarks(() => {
  if (!isTracing()) return {};
  const ways = trace(traced.from);
  const focus = [...new Set([traced.from, ...ways.flat()])];
  return { later: ways, ends: endsOf(ways), boundFor: [], couldBe: [], focus };
});

addToSheet((stop) => {
  if (!state.turns.length) return [];
  const isTraced = isTracing() && traced.from === stop;
  const ends = isTraced && (endsOf(trace(stop)).map(nameOf).join(", ") || "nowhere");
  return [
    button(
      { "data-key": "mark", "data-mark": stop },
      marked.get().includes(stop) ? "Unmark" : "Mark",
    ),
    button(
      { "data-key": "trace", "data-trace": isTraced ? 0 : stop },
      isTraced ? "Clear trace" : "Trace",
    ),
    ...(ends ? [element("p", { id: "traced" }, `His rides from here end at ${ends}.`)] : []),
  ];
});

onPress("[data-mark]", ({ dataset }) => {
  const stop = Number(dataset.mark);
  const others = marked.get().filter((each) => each !== stop);
  marked.set(others.length < marked.get().length ? others : [...others, stop]);
  changed();
});

onPress("[data-trace]", ({ dataset }) => {
  const from = Number(dataset.trace);
  traced = { from, clues: from ? clues() : "" };
  reframe();
  if (from) changed();
  else pick(null);
});

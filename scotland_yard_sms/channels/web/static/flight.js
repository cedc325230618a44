// Mr. X's choice of a plan, and then of each ride. The page has every way to the end of his turn
// (see page/flight.py), so it goes on from his own taps without waiting for the server.

import { button, byId, element, fill, onPress } from "./dom.js";
import { addMarks, reframe } from "./map.js";
import { endsOf } from "./marks.js";
import { changed, kind, onChange, root, state, stored } from "./state.js";
import { addToSheet, pick } from "./stops.js";
import { isOutOfTouch, pending, tap } from "./taps.js";

const MOVES_A_TURN = 3;

const choice = stored("choice", {}); // the modes or the ride chosen so far, and where they were chosen
const goal = stored("goal", 0); // the stop that he chose his plan by, if any

/** Where he is, by his taps that have yet to be answered or else by the server. */
function position() {
  const { stop, ridden, left } = state.flight;
  const ahead = pending()
    .filter(({ leadsTo }) => leadsTo)
    .pop();
  return ahead ? { ...ahead.leadsTo, isAhead: true } : { stop, ridden, left };
}

/** Where a button's order would leave him, if it is a move. */
export function leadsTo(command) {
  if (!state.flight || !command.startsWith("[")) return undefined;
  const [[order], { stop, ridden, left }] = [JSON.parse(command), position()];
  const end = order.stops?.[order.stops.length - 1] ?? order.stop;
  if (order.type === "Declare") return { stop, ridden, left: order.modes.slice(ridden.length) };
  if (order.type === "Stuck") return { stop: end, ridden: [], left: [] };
  if (!["At", "Black"].includes(order.type) || !end || !left.length) return undefined;
  return {
    stop: end,
    ridden: [...ridden, left[0]],
    left: left.slice(1),
    before: { stop, ridden, left },
  };
}

const keyOf = (stop, modes) => [stop, ...modes].join(" ");
const place = (stop) => `${stop} ${state.flight.names[stop] ?? ""}`;
const movesFrom = (stop, modes) =>
  (state.flight.moves[keyOf(stop, modes)] ?? []).map(([end, vehicles, colour, wait]) => ({
    end,
    vehicles,
    colour,
    wait,
  }));

/** Every way to ride these modes, each as its stops. */
const waysFrom = (stop, modes, moves = movesFrom(stop, modes)) =>
  moves.length
    ? moves.flatMap(({ end }) => waysFrom(end, modes.slice(1)).map((way) => [stop, ...way]))
    : [[stop]];

/** The position, with what he has chosen there and what is still open to him. */
function situation() {
  if (!state.flight || state.isBusy) return null;
  const here = position();
  const at = `${state.scene.route.length - state.flight.ridden.length} ${keyOf(here.stop, here.left)} ${state.flight.isBlack}`;
  const { draft = [], end } = choice.get().at === at ? choice.get() : {};
  const isPlanning = !here.left.length && !here.isAhead;
  const plans = isPlanning
    ? state.flight.plans.filter((plan) => draft.every((mode, move) => plan[move] === mode))
    : [];
  const moves = movesFrom(here.stop, here.left);
  const ride = moves.length === 1 ? moves[0] : moves.find((move) => move.end === end);
  return { ...here, at, draft, isPlanning, plans, moves, ride };
}

function choose(chosen) {
  choice.set({ at: situation().at, ...chosen });
  reframe();
  if (!pick(null)) changed();
}

function chips(ridden, modes) {
  const chip = (mode, more) =>
    element("span", { class: `mode ${mode} ${more}` }, state.flight.modeNames[mode]);
  const blanks = Array.from({ length: MOVES_A_TURN - ridden.length - modes.length }, () =>
    element("span", { class: "mode blank" }, "?"),
  );
  return element(
    "span",
    { class: "modes" },
    ...ridden.map((mode) => chip(mode, "made")),
    ...modes.map((mode) => chip(mode, "")),
    ...blanks,
  );
}

const row = (...controls) => element("div", { class: "row" }, ...controls);
const face = (label, detail) => [
  element("span", {}, label),
  detail && element("small", {}, detail),
];

function sending(order, says, label, detail) {
  const attributes = {
    class: "act main",
    name: "command",
    value: JSON.stringify([order]),
    "data-says": says,
  };
  return kind === "screen"
    ? ""
    : button({ ...attributes, "data-key": says }, ...face(label, detail));
}

function planning({ ridden, draft, plans }) {
  const { names, modeNames, note } = state.flight;
  const isWhole = ridden.length + draft.length === MOVES_A_TURN;
  const back = button(
    {
      class: "act narrow",
      "data-plan": draft.slice(0, -1).join(" "),
      disabled: !draft.length && "",
      "aria-label": "Take back the last mode",
    },
    "⌫",
  );
  const modes = Object.entries(modeNames).map(([mode, name]) => {
    const isOpen = plans.some((plan) => plan[draft.length] === mode);
    return button(
      {
        class: `act pick ${mode}`,
        "data-plan": [...draft, mode].join(" "),
        disabled: !isOpen && "",
      },
      name,
    );
  });
  const says = `Declare ${draft.map((mode) => modeNames[mode]).join(", ")}`;
  const declare =
    isWhole && sending({ type: "Declare", modes: [...ridden, ...draft] }, says, "Declare it");
  const nth = ["first", "second", "third"][ridden.length + draft.length];
  return {
    words: isWhole
      ? `Declare this plan${goal.get() ? `, for ${names[goal.get()]}` : ""}?`
      : `Plan the ${nth} ride`,
    detail:
      note ||
      (isWhole
        ? "The detectives learn only these modes."
        : "Choose below, or tap an orange stop to end at."),
    chips: chips(ridden, draft),
    rows: [row(back, ...(isWhole ? [declare] : modes))],
  };
}

function riding({ stop, ridden, left, moves, ride }) {
  const { who, names, modeNames, isBlack, note } = state.flight;
  if (ride) {
    const unshared = who !== "I" && moves.length > 1 && `Tell ${who} in Chat: only you see this.`;
    const arrive = sending(
      { type: "At", stops: [ride.end] },
      `At ${place(ride.end)}`,
      `${who} got off at`,
      place(ride.end),
    );
    return {
      words: `Ride ${ride.vehicles}. Get off at ${names[ride.end]}.`,
      detail: note || unshared || (ride.wait && `It comes ${ride.wait}.`),
      chips: chips(ridden, left),
      rows: [
        row(moves.length > 1 && button({ class: "act narrow", "data-ride": 0 }, "Change"), arrive),
      ],
    };
  }
  const isForGoal = ({ end }) =>
    waysFrom(end, left.slice(1)).some((way) => way[left.length - 1] === goal.get());
  const ranked = [...moves.filter(isForGoal), ...moves.filter((move) => !isForGoal(move))];
  const options = ranked.map(({ end, vehicles, colour, wait }) => {
    // The headline names the mode, so a button has room for the rest.
    const line = isBlack ? vehicles : vehicles.replaceAll(`${modeNames[left[0]]} `, "");
    const toGoal = isForGoal({ end }) && left.length > 1 && `for ${names[goal.get()]}`;
    const option = button(
      { class: "act ride", "data-key": end, "data-ride": end },
      ...face(`To ${place(end)}`, [line, wait, toGoal].filter(Boolean).join(", ")),
    );
    option.style.borderLeftColor = colour;
    return option;
  });
  return {
    words: isBlack ? "Choose any ride, on the ticket" : `Choose a ${modeNames[left[0]]} to ride`,
    detail: note || `From ${place(stop)}.`,
    chips: chips(ridden, left),
    rows: [element("div", { class: moves.length > 2 ? "rides many" : "rides" }, ...options)],
  };
}

function waiting({ stop }) {
  return {
    words: isOutOfTouch() ? "Find a signal before riding on" : `At ${place(stop)}`,
    detail: isOutOfTouch() ? `At ${place(stop)}. The referee needs these stops first.` : "",
    rows: [row(button({ disabled: "" }, "Waiting for the referee"))],
  };
}

onChange(() => {
  const now = situation();
  root.classList.toggle("flying", Boolean(now));
  root.classList.toggle("ahead", Boolean(now?.isAhead));
  byId("flight-now").hidden = byId("flight-moves").hidden = !now;
  if (!now) return;
  if (choice.get().at !== now.at && !document.hidden) choice.set({}); // or an undo would bring it back
  const card = /** @type {any} */ (
    now.isPlanning ? planning(now) : now.moves.length ? riding(now) : waiting(now)
  );
  fill(
    byId("flight-now"),
    [element("h1", {}, card.words), element("p", {}, card.detail), card.chips].filter(Boolean),
  );
  // The server's Undo is about an older move than his last tap, so this takes its place.
  const undo =
    now.before &&
    isOutOfTouch() &&
    button({ "data-key": "undo", "data-undo": "" }, ...face("Undo", state.flight.names[now.stop]));
  fill(byId("flight-moves"), [...card.rows, undo].filter(Boolean));
});

addMarks(() => {
  const now = situation();
  if (!now) return {};
  const { stop, left, draft, plans, moves, ride, isPlanning, isAhead } = now;
  const ways = isPlanning
    ? plans.flatMap((plan) => waysFrom(stop, plan))
    : waysFrom(stop, left, ride ? [ride] : moves);
  const part = (first, last) => ways.map((way) => way.slice(first, last + 1));
  const route = isAhead ? [...state.scene.route, { stop, how: "stuck" }] : state.scene.route;
  return {
    route: route.slice(-MOVES_A_TURN - 1),
    next: isPlanning ? [] : part(0, 1),
    later: isPlanning ? part(0, draft.length) : part(1, MOVES_A_TURN),
    ends: endsOf(ways.filter((way) => way.length > 1)),
    focus: [...new Set((isPlanning ? ways : part(0, ride ? 1 : 2)).flat())],
  };
});

addToSheet((stop) => {
  const now = situation();
  if (!now?.isPlanning)
    return now?.moves.some(({ end }) => end === stop)
      ? [button({ "data-ride": stop }, "Ride here")]
      : [];
  const plans = state.flight.plans.filter((plan) =>
    waysFrom(now.stop, plan).some((way) => way[plan.length] === stop),
  );
  const options = plans.map((plan) =>
    button(
      { class: "act plan", "data-plan": plan.join(" "), "data-goal": stop },
      chips(now.ridden, plan),
    ),
  );
  return [
    element("p", {}, plans.length ? "Plans that can end here:" : "No plan ends here this turn."),
    ...options,
  ];
});

onPress("[data-plan]", ({ dataset }) => {
  goal.set(Number(dataset.goal ?? 0));
  choose({ draft: dataset.plan.split(" ").filter(Boolean) });
});
onPress("[data-ride]", ({ dataset }) => choose({ end: Number(dataset.ride) }));
onPress("[data-undo]", () => {
  const { stop, before } = position();
  tap({
    says: `Take back ${place(stop)}`,
    command: '[{"type":"Undo","anyway":true}]',
    leadsTo: before,
  });
});

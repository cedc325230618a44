// Plays the story (see story.py). Moments are evenly spaced, however long the game took.

import { byId } from "./dom.js";
import { draw, places, prepare } from "./marks.js";
import { bringIntoView, frame, showAll, viewport, wholeMap } from "./viewport.js";

// Milliseconds for each kind of moment, before a long story is hurried to fit.
const DWELL = { move: 1100, plan: 1300, detective: 650, miss: 2400, result: 0 };
const LEGIBLE = 0.7; // screen pixels for each unit of the map
const LONGEST_SHOWING = 90_000;

const names = JSON.parse(byId("replay").dataset.detectives);
const [play, caption, log, scrub] = ["play", "caption", "moments", "scrub"].map(byId);
const rows = [...log.children];
const story = rows.map((row) => JSON.parse(row.dataset.moment));
const hurry = Math.min(1, LONGEST_SHOWING / story.reduce((sum, { kind }) => sum + DWELL[kind], 0));

let timer = null;

function sceneAt(index) {
  const detectives = names.map((name) => ({ name, out: false, track: [] }));
  const scene = { route: [], closed: [], detectives };
  for (const moment of story.slice(0, index + 1)) {
    for (const fact of ["turn", "seen", "couldBe"]) scene[fact] = moment[fact] ?? scene[fact];
    if (moment.leg) scene.route.push(moment.leg);
    const detective = detectives.find(({ name }) => name === moment.detective);
    if (!detective) continue;
    if (moment.stop) detective.track.push(moment.stop);
    detective.out = moment.out ?? detective.out;
  }
  if (story[index].kind === "miss") scene.spotlight = story[index].stop;
  return scene;
}

function show(wanted) {
  scrub.value = wanted;
  const index = scrub.valueAsNumber;
  const [moment, row, scene] = [story[index], rows[index], sceneAt(index)];
  draw(scene);
  bringIntoView(
    places.get(scene.spotlight ?? scene.route[scene.route.length - 1].stop),
    timer ? "smooth" : "auto",
  );

  const count = scene.couldBe.length;
  const doubt = `${count} possible ${count === 1 ? "stop" : "stops"}`;
  caption.className = moment.kind;
  caption.firstChild.textContent = `At ${row.dataset.clock} · Turn ${scene.turn} · ${doubt}`;
  caption.lastChild.textContent = moment.text;
  scrub.setAttribute("aria-valuetext", `${row.dataset.clock}. ${moment.text}`);

  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  const above = row.offsetTop - log.scrollTop;
  if (!row.hidden && (above < 0 || above + row.offsetHeight > log.clientHeight)) {
    log.scrollTop = row.offsetTop - log.clientHeight / 4;
  }
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.setAttribute("aria-label", "Play");
}

function playFrom(index) {
  show(index);
  if (index === story.length - 1) return pause();
  play.setAttribute("aria-label", "Pause");
  timer = setTimeout(playFrom, DWELL[story[index].kind] * hurry, index + 1);
}

function goTo(index) {
  pause();
  show(index);
}

const stepBy = (count) => goTo(scrub.valueAsNumber + count);
const toggle = () => (timer ? pause() : playFrom((scrub.valueAsNumber + 1) % story.length));

play.onclick = toggle;
scrub.oninput = () => stepBy(0);
byId("back").onclick = () => stepBy(-1);
byId("forward").onclick = () => stepBy(1);
byId("lists").onclick = ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button) return;
  goTo(button.value);
  viewport.scrollIntoView({ block: "nearest" });
};

document.onkeydown = (event) => {
  // The map and the slider have their own use for the arrows, and a button for the space bar.
  const target = /** @type {HTMLElement} */ (event.target);
  const arrows = ![viewport, scrub].includes(target);
  const action = {
    " ": !target.matches("button") && toggle,
    ArrowLeft: arrows && (() => stepBy(-1)),
    ArrowRight: arrows && (() => stepBy(1)),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};

prepare();
if (wholeMap() >= LEGIBLE) showAll();
else frame([places.get(story[0].leg.stop)], { largest: 1 });
byId("zoom-fit").onclick = showAll;
show(0);

// Shows new messages over the map for long enough to be read. The chat has them all.

import { all, button, byId, element, fill, onPress } from "./dom.js";
import { isShowing } from "./layers.js";
import { post } from "./server.js";
import { changed, kind, onChange, path, root, state, stored } from "./state.js";

const isPractice = kind === "practice"; // its news comes far faster, and its tips need the room
const AT_ONCE = isPractice ? 1 : 2;
const GLANCE = 3; // seconds for any message
const LETTERS_A_SECOND = 20;
const LINGER = 20; // more seconds for a person's words or an alarm
const AT_THE_END = 60; // pixels

const read = stored("read", 0); // the lines up to this number have been seen in the chat
const notedBefore = stored("noted", 0); // and up to this one, put over the map
const tips = stored("tips", []);
const secondsShown = new Map(); // for each note that is up or waits its turn, by its line's id
let noted = 0;
let reported = state.lines;
let isAtEnd = true;

const numberOf = (line) => Number(line.id.slice("line-".length));
const isPersonal = (line) => line.matches(isPractice ? ".safety" : ".chat, .team, .safety");
const hasOffer = (line) => Boolean(line.querySelector(".act"));
const offersOf = (line) =>
  [...line.querySelectorAll(".act")].map((each) => each.textContent).join();

function secondsFor(line) {
  if (hasOffer(line)) return Number.POSITIVE_INFINITY;
  return GLANCE + line.textContent.length / LETTERS_A_SECOND + (isPersonal(line) ? LINGER : 0);
}

/** Whether a note that has been up for so long is made needless by a later line. */
function givesWay(earlier, seconds, later) {
  if (hasOffer(earlier)) return offersOf(earlier) === offersOf(later);
  if (earlier.matches(".safety")) return seconds > 1 && later.matches(".safety");
  // A notice is an answer only if it came with the tap before it. Any other is news.
  const cameWithTap = earlier.matches(".own + .notice") && numberOf(earlier) - 1 > noted;
  const isOvertaken = later.matches(".own") && (earlier.matches(".reply") || cameWithTap);
  return !isPersonal(earlier) && (seconds > 1 || isOvertaken);
}

function takeNewLines(lines) {
  for (const line of lines.filter((each) => numberOf(each) > noted)) {
    for (const [id, seconds] of secondsShown) {
      if (!byId(id) || givesWay(byId(id), seconds, line)) secondsShown.delete(id);
    }
    if (!line.matches(".own")) secondsShown.set(line.id, 0);
    if (line.matches(".safety, .clue, .chat") && numberOf(line) > reported)
      navigator.vibrate?.(200);
  }
  noted = state.lines;
  if (!document.hidden) notedBefore.set(noted);
}

/** The lines to show now: the newest of those that matter most. */
function upNow() {
  const lines = [...secondsShown.keys()].map(byId).filter(Boolean);
  const matters = (line) =>
    Number(isPersonal(line) || hasOffer(line)) + Number(line.matches(".safety"));
  const chosen = [...lines].sort((one, other) => matters(one) - matters(other)).slice(-AT_ONCE);
  return lines.filter((line) => chosen.includes(line));
}

function note(line) {
  const parts = [...line.cloneNode(true).children].filter((part) => part.nodeName !== "TIME");
  const close = button({ class: "dismiss", "data-dismiss": line.id, "aria-label": "Dismiss" }, "×");
  const answer =
    isPersonal(line) &&
    !hasOffer(line) &&
    element("a", { href: "#chat", "aria-label": "Open the chat" });
  return element("li", { class: line.className, "data-key": line.id }, answer, close, ...parts);
}

/** Tells the server how many lines have been shown. It texts or pushes the rest. */
function reportShown(lines) {
  const up = upNow();
  const waiting = lines.find((line) => secondsShown.get(line.id) === 0 && !up.includes(line));
  const count = waiting ? numberOf(waiting) - 1 : state.lines;
  if (document.hidden || count <= reported || kind !== "seat") return;
  const before = reported;
  reported = count;
  post(`${path}/shown`, { game: state.game, count }).catch(() => {
    reported = before;
  });
}

function draw() {
  const lines = all("#lines > li");
  takeNewLines(lines);
  if (isShowing("chat") && !document.hidden) {
    const firstNew = lines.find((line) => numberOf(line) > read.get());
    // A long message is read from its start.
    if (firstNew && isAtEnd)
      byId("lines").scrollTop = Math.max(firstNew.offsetTop, lines[lines.length - 1].offsetTop) - 8;
    secondsShown.clear();
    read.set(state.lines);
  }
  fill(byId("news"), upNow().map(note));
  const unread = lines.filter((line) => numberOf(line) > read.get() && isPersonal(line)).length;
  Object.assign(byId("unread"), { hidden: !unread, textContent: unread });
  reportShown(lines);
}

/** Counts a second for each note that has been shown, and takes down those whose time is up. */
function age() {
  if (document.hidden || byId("news").querySelector("[open]")) return;
  const up = upNow().map(({ id }) => id);
  for (const [id, seconds] of secondsShown) {
    if (!byId(id) || seconds > secondsFor(byId(id))) secondsShown.delete(id);
    else if (seconds || up.includes(id)) secondsShown.set(id, seconds + 1);
  }
  draw();
}

// Draws the tip. One from the server is shown once, and a link's hint lasts until it is followed.
onChange(() => {
  const words = root.dataset.hint || (tips.get().includes(state.tip) ? "" : state.tip);
  byId("tip").hidden = !words;
  if (byId("tip").firstChild.textContent !== words) byId("tip").firstChild.textContent = words;
});

onPress("#tip button", () => {
  if (!root.dataset.hint) tips.set([...tips.get(), state.tip]);
  root.dataset.hint = "";
  changed();
});

if (byId("lines")) {
  const lines = byId("lines");
  // On opening, only what has come since the seat last spoke is news, and only so much of it.
  const spoke = all("#lines > .own").map(numberOf);
  noted = Math.max(notedBefore.get(), state.lines - AT_ONCE, ...spoke);
  requestAnimationFrame(() => lines.scrollTo(0, lines.scrollHeight));
  lines.addEventListener("scroll", () => {
    isAtEnd =
      lines.scrollTop + lines.clientHeight > (lines.lastElementChild?.offsetTop ?? 0) - AT_THE_END;
  });
  onPress("[data-dismiss]", (pressed) => {
    secondsShown.delete(pressed.dataset.dismiss);
    draw();
  });
  onChange(draw);
  setInterval(age, 1000);
}

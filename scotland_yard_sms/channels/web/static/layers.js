// The tabs, and whatever else lies over the map. Back and Escape close the topmost.

import { all, byId, disableBriefly, onPress } from "./dom.js";
import { changed, onChange, root, state } from "./state.js";

const isWide = matchMedia("(min-width: 1000px) and (min-height: 481px)");
let phase = state.phase;

const home = () => (state.phase === "lobby" ? "game" : "map");

export const isShowing = (tab) =>
  root.dataset.tab === tab || (isWide.matches && ["map", "chat"].includes(tab));

/** Leaves one step in the history, for Back to use up. */
export function noteOpened() {
  if (!history.state?.isLayer && window === top) history.pushState({ isLayer: true }, "");
}

export function openTab(tab) {
  root.dataset.tab = tab;
  for (const link of all("nav > a")) {
    const isCurrent =
      link.hash === `#${isWide.matches && ["map", "chat"].includes(tab) ? "clues" : tab}`;
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
  if (tab !== home()) noteOpened();
  changed();
}

export function closeMenus() {
  const open = all(".menu[open]");
  for (const menu of open) {
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
  return open.length > 0;
}

function closeStop() {
  const isOpen = !byId("stop").hidden && root.dataset.tab === "map";
  if (isOpen) byId("close-stop").click();
  return isOpen;
}

function goHome() {
  const wasAway = root.dataset.tab !== home();
  if (wasAway) openTab(home());
  return wasAway;
}

const closeTopmost = () => closeMenus() || closeStop() || goHome();

window.addEventListener("popstate", () => {
  if (!closeTopmost())
    history.back(); // all was closed by hand, so this Back was meant to leave
  else if (root.dataset.tab !== home() || !byId("stop").hidden) noteOpened();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeTopmost());

onPress('a[href^="#"]', (link) => {
  const target = byId(link.hash.slice(1));
  const tab = target.closest(".panel, .chart");
  Object.assign(root.dataset, { hint: link.dataset.hint ?? "" });
  openTab(tab.id);
  if (target !== tab) target.scrollIntoView();
  if (!link.closest("nav")) tab.focus({ preventScroll: true });
});

onPress(".cancel", closeMenus);

// A double tap on a menu is not its second tap.
document.addEventListener("click", ({ target }) => {
  const menu = /** @type {Element} */ (target).closest(".menu > summary")?.parentElement;
  if (!menu || menu.hasAttribute("open")) return;
  closeMenus();
  disableBriefly(all(".question button", menu));
  noteOpened();
});

onChange(() => {
  root.dataset.phase = state.phase;
  const hasTurned = (phase === "lobby") !== (state.phase === "lobby");
  phase = state.phase;
  if (hasTurned) byId("game").scrollTop = 0;
  if (hasTurned && root.dataset.tab !== "chat") openTab(home());
});

export const openHome = () => openTab(home());

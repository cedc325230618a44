// What the page knows: the server's last word, the time, and what this browser remembers.

import { byId } from "./dom.js";

const DRIFT = 5000; // between this device's two clocks, before neither is trusted

export const root = /** @type {HTMLElement} */ (document.querySelector(".seat"));
export const path = root.dataset.path;
export const kind = root.dataset.kind;

/** What the server last said. Its fields are listed by `facts` in seat_parts.html. */
export const state = JSON.parse(byId("state").dataset.state);

const listeners = [];

/** Has `draw` called whenever anything has changed. */
export const onChange = (draw) => listeners.push(draw);

/** Reads the state again, and has every part of the page draw itself. */
export function changed() {
  Object.assign(state, JSON.parse(byId("state").dataset.state));
  for (const draw of listeners) draw();
}

// The server's time at its last answer, and what this device's two clocks read then.
let heard = { server: Number.NaN, wall: Number.NaN, steady: performance.now() };

export function setClock(seconds) {
  heard = { server: seconds, wall: Date.now(), steady: performance.now() };
}

/** Milliseconds since the server's last answer, or fewer if the device has slept. */
export const silence = () => performance.now() - heard.steady;

/**
 * The server's time in seconds, or NaN if it is not known. The wall clock can jump, and the steady
 * one can stop in sleep. Once they disagree there is no telling which it was, until the next answer.
 */
export const serverNow = () =>
  Math.abs(Date.now() - heard.wall - silence()) < DRIFT
    ? heard.server + silence() / 1000
    : Number.NaN;

/** A value for this seat that outlasts a reload and is shared by its tabs, unless that is forbidden. */
export function stored(name, usual) {
  const unstored = new Map();
  const key = () => `${name} ${path} ${state.game}`;
  return {
    get() {
      try {
        return unstored.get(key()) ?? JSON.parse(localStorage.getItem(key())) ?? usual;
      } catch {
        return usual;
      }
    },
    set(value) {
      try {
        if (JSON.stringify(value) === JSON.stringify(usual)) localStorage.removeItem(key());
        else localStorage.setItem(key(), JSON.stringify(value));
        unstored.delete(key());
      } catch {
        unstored.set(key(), value);
      }
    },
  };
}

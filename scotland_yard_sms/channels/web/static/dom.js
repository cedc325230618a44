// Making and changing elements without disturbing whoever is using them.

const SETTLE = 600; // milliseconds
const GUARDED = "button[name=command], .ride, #moves .act"; // where a stray tap would matter
const OURS = ["open", "aria-disabled"]; // attributes that the player or a script sets, not the server

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

/** @returns {any[]} */
export const all = (selector, /** @type {ParentNode} */ root = document) => [
  ...root.querySelectorAll(selector),
];

/** Makes an element. An attribute that is false or missing is left out. @returns {any} */
export function element(name, attributes = {}, ...children) {
  const [, isSvg, tag] = name.match(/(svg:)?(.+)/);
  const made = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(key, value);
  }
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

/** A button that the script acts on, by its `data-` attributes. */
export const button = (attributes, ...children) =>
  element("button", { class: "act", type: "button", ...attributes }, ...children);

/** Calls `act` with the element, whenever one that matches is pressed. */
export function onPress(selector, act) {
  document.addEventListener("click", (event) => {
    const pressed = /** @type {Element} */ (event.target).closest(selector);
    if (!pressed) return;
    event.preventDefault();
    if (!pressed.matches("[aria-disabled]")) act(pressed);
  });
}

/** Has buttons ignore taps for a moment, since a tap on one that has just changed is a slip. */
export function disableBriefly(buttons) {
  for (const each of buttons) {
    each.setAttribute("aria-disabled", "true");
    setTimeout(() => each.removeAttribute("aria-disabled"), SETTLE);
  }
}

const isGuarded = (node) => node.matches(GUARDED);
const keyOf = (node) => `${node.nodeName} ${node.id || node.dataset?.key || ""}`;

/** Makes `stale` like `fresh` in place, so that the focus, open menus and typing all stay. */
export function morph(stale, fresh) {
  if (stale.nodeName === "TEMPLATE") return stale.replaceWith(fresh);
  if (stale.isEqualNode(fresh)) return;
  if (!stale.attributes) {
    stale.nodeValue = fresh.nodeValue;
    return;
  }
  if (isGuarded(fresh) && stale.value !== fresh.value) disableBriefly([stale]);
  for (const name of new Set([...stale.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OURS.includes(name) || value === stale.getAttribute(name)) continue;
    if (value === null) stale.removeAttribute(name);
    else stale.setAttribute(name, value);
    if (name === "selected") stale.selected = value !== null;
  }
  fill(stale, [...fresh.childNodes]);
}

/** Gives `parent` these children. It keeps any of its own that has the same tag and id or key. */
export function fill(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes)
    spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const twins = children.map((child) => spare.get(keyOf(child))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  children.forEach((child, index) => {
    const node = twins[index] ?? child;
    // To move an element would take the focus from it, so the white space between them moves instead.
    while (node !== next && twins[index]?.attributes && next && !next.attributes) {
      const space = next;
      next = next.nextSibling;
      space.remove();
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (twins[index]) morph(node, child);
    else if (node.attributes) disableBriefly([node, ...all("*", node)].filter(isGuarded));
  });
}

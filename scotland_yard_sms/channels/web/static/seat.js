// A seat's page. Its forms work without this, which sends them as taps and keeps the page up to date.

import { keepOfflineCopy } from "./offline.js"; // first, as it copies the page before anything is drawn
import "./alerts.js";
import { byId, disableBriefly, onPress } from "./dom.js";
import { leadsTo } from "./flight.js";
import { closeMenus, openHome } from "./layers.js";
import { reframe, startMap } from "./map.js";
import { listen } from "./news.js";
import "./notes.js";
import { changed, path, root } from "./state.js";
import { pick } from "./stops.js";
import { isSos, sendTaps, tap } from "./taps.js";
import "./trace.js";
import "./tracking.js";

const send = ({ value, dataset }) =>
  tap({ says: dataset.says, command: value, leadsTo: leadsTo(value) });

onPress("button[name=command]", (pressed) => {
  disableBriefly([pressed]);
  reframe();
  send(pressed);
  closeMenus();
  pick(null);
});

document.addEventListener("change", ({ target }) => {
  const select = /** @type {HTMLSelectElement} */ (target);
  if (select.name === "command" && select.value) send(select.selectedOptions[0]);
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.getAttribute("action") !== path) return;
  event.preventDefault();
  const fields = new FormData(form);
  const typed = /** @type {HTMLInputElement} */ (form.querySelector("input[required]"));
  if (!typed?.value.trim()) return;
  const [says, isChat] = [typed.value, form.id === "say"];
  const text = [...fields.getAll("part"), ...fields.getAll("text")].join(" ").trim();
  tap({ says, text: isChat && isSos({ says }) ? says : text }); // an SOS is for everyone
  if (isChat) typed.value = "";
  else typed.blur();
});

onPress("#share", async (button) => {
  const { href: url } = byId("invitation");
  if (navigator.share) return navigator.share({ url }).catch(() => {}); // it rejects if dismissed
  getSelection().selectAllChildren(byId("invitation"));
  const isCopied = await navigator.clipboard?.writeText(url).then(
    () => true,
    () => false,
  );
  button.textContent = isCopied ? "Link copied" : "Now copy it";
});

document.addEventListener("visibilitychange", changed);

root.classList.add("scripted");
startMap();
openHome();
keepOfflineCopy();
sendTaps();
listen();

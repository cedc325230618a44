// What the HQ screen and a seat's page share: ages that grow, and news that leaves you in place.

const STALE_MINUTES = 10;

// Ages go by the server's clock, in case this device's is wrong.
let clockError = 0;

function setClock(response) {
  clockError = Date.now() - Date.parse(response.headers.get("Date")) || 0;
}

const minutesSince = (at) => Math.max(0, Math.floor(((Date.now() - clockError) / 1000 - at) / 60));

function drawWithAges(scene, isLive) {
  const withAge = ({ name, at }) => (minutesSince(at) ? `${name} · ${minutesSince(at)} min` : name);
  draw(scene, isLive ? withAge : undefined);
  for (const time of document.querySelectorAll("time[data-at]")) {
    const minutes = minutesSince(time.dataset.at);
    time.textContent = minutes ? `${minutes} min ago` : "just now";
    time.classList.toggle("stale", minutes >= STALE_MINUTES);
  }
}

/** Replaces an element, but keeps the focus, what was being typed and what was open. */
function keepingPlace(stale, fresh) {
  const controls = (root) => [...root.querySelectorAll("a, button, summary, input, select, [tabindex]")];
  const nameOf = (each) =>
    [each.tagName, each.form?.ariaLabel, each.ariaLabel ?? each.textContent].join();
  const before = new Map(controls(stale).map((each) => [nameOf(each), each]));
  const focused = document.activeElement;
  stale.replaceWith(fresh);
  for (const control of controls(fresh)) {
    const twin = before.get(nameOf(control));
    if (twin?.matches("[required]")) control.value = twin.value;
    if (twin?.matches("[open] > summary")) control.parentElement.open = true;
    if (twin === focused) control.focus({ preventScroll: true });
  }
}

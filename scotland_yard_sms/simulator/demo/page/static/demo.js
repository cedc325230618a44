// The server draws everything. This fetches the page again and swaps in the parts that changed,
// so that a half-typed text, the keyboard's focus and the seat's page all stay as they are.

const POLL_MILLISECONDS = 400;

function update(fresh) {
  if (fresh.body.dataset.layout !== document.body.dataset.layout) return location.reload();
  for (const list of document.querySelectorAll("[data-grows]")) {
    list.append(...[...fresh.getElementById(list.id).children].slice(list.children.length));
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (part.isEqualNode(next)) continue;
    if (part.contains(document.activeElement)) part.focus({ preventScroll: true });
    part.replaceChildren(...next.childNodes);
  }
  showWhoIsUp();
}

let wasUp = null;

function showWhoIsUp() {
  const up = document.querySelector(".phone:has(.scene)");
  const hasSeveral = document.querySelectorAll(".phone.yours").length > 1;
  if (up && up !== wasUp && hasSeveral) up.scrollIntoView({ block: "nearest", inline: "nearest" });
  wasUp = up ?? wasUp;
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) throw new Error(response.statusText);
  update(new DOMParser().parseFromString(await response.text(), "text/html"));
}

// One request at a time: keys reach the call in order, and no old page replaces a newer one.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

function enqueue(task) {
  const lost = document.getElementById("lost");
  queue = queue.then(task).then(
    () => (lost.hidden = true),
    () => (lost.hidden = false),
  );
  return queue;
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const submitter = /** @type {HTMLButtonElement} */ (event.submitter);
  if (!("quiet" in form.dataset)) return;
  event.preventDefault();
  const url = submitter.getAttribute("formaction") ?? form.action;
  const body = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form, submitter)]));
  // A second click on a move must not land before the next move is offered.
  if (submitter.matches(".options button")) {
    form.closest(".cue").focus({ preventScroll: true });
    submitter.parentElement.inert = true;
  }
  if (!submitter.formNoValidate) form.reset();
  enqueue(() => fetch(url, { method: "POST", body }).then(refresh));
});

while (true) {
  await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  await enqueue(refresh);
}

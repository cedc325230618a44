// Keeps the HQ screen up to date by asking for the news at a steady beat.

const BEAT = 2000;
const PATIENCE = 6000;
const STALE_MINUTES = 10;

const desk = document.querySelector(".desk");
const contact = document.getElementById("contact");
const news = () => document.getElementById("news");
const scene = () => JSON.parse(news().dataset.scene);
const isOver = () => document.getElementById("result") !== null;

let version = "";
let heardAt = Date.now();
// Ages go by the server's clock, in case this device's is wrong.
let clockError = 0;

const minutesSince = (at) => Math.max(0, Math.floor(((Date.now() - clockError) / 1000 - at) / 60));
const centreOf = ({ route, seen }) => route.at(-1)?.stop ?? seen?.stop ?? Number(desk.dataset.hq);

function show() {
  const withAge = ({ name, at }) => (minutesSince(at) ? `${name} · ${minutesSince(at)} min` : name);
  draw(scene(), isOver() ? undefined : withAge);
  for (const time of news().querySelectorAll("time[data-at]")) {
    const minutes = minutesSince(time.dataset.at);
    time.textContent = minutes ? `${minutes} min ago` : "just now";
    time.classList.toggle("stale", minutes >= STALE_MINUTES);
  }
}

function replaceNews(html) {
  const [centre, scrolled] = [centreOf(scene()), desk.querySelector(".panel").scrollTop];
  news().outerHTML = html;
  // The map is drawn around HQ, which the organizer can move.
  if (news().dataset.hq !== desk.dataset.hq) location.reload();
  desk.querySelector(".panel").scrollTop = scrolled;
  if (centreOf(scene()) !== centre) bringIntoView(places.get(centreOf(scene())));
  const [announcer, lede] = [document.getElementById("announcer"), desk.querySelector(".lede")];
  if (announcer.textContent !== lede.textContent) announcer.textContent = lede.textContent;
}

function showContact() {
  const lost = Date.now() - heardAt > PATIENCE;
  if (lost && contact.hidden) {
    const since = new Date(heardAt).toLocaleTimeString([], { timeStyle: "short" });
    contact.textContent = `No contact since ${since}. This may be out of date. Still trying.`;
  }
  contact.hidden = !lost;
  desk.classList.toggle("out-of-touch", lost);
}

async function askForNews() {
  const response = await fetch(desk.dataset.news, {
    headers: { "If-None-Match": version },
    signal: AbortSignal.timeout(PATIENCE),
  });
  // Our answers carry this policy. A tunnel that is down can say 404 too, and may come back.
  if (!response.headers.has("Content-Security-Policy")) return;
  // The link has died. Reloading says so, and takes the seat's secrets off the screen.
  if (response.status === 404) location.reload();
  if (response.ok) replaceNews(await response.text());
  else if (response.status !== 304) return;
  version = response.headers.get("ETag");
  heardAt = Date.now();
  clockError = heardAt - Date.parse(response.headers.get("Date")) || 0;
}

async function beat() {
  if (!document.hidden) {
    await askForNews().catch(() => {}); // a failure shows as time without contact
    showContact();
    show();
  }
  if (!isOver()) setTimeout(beat, BEAT);
}

show();
openOn(places.get(centreOf(scene())));
beat();

// Keeps a page in step with the log. The server sends the whole page, and its live parts are swapped in.

const shown = new Map();
// A part is not redrawn merely because the log has grown, since that would close a keyboard.
const contents = (part) => part.innerHTML.replace(/name="seen" value="[^"]*"/g, "");
document.querySelectorAll("[data-live]").forEach((part) => shown.set(part.id, contents(part)));

const nameOf = (fold) => fold.id || fold.querySelector("summary")?.textContent;

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const typed = [...part.querySelectorAll("input[id], select[id]")];
  const folds = new Map([...part.querySelectorAll("details")].map((fold) => [nameOf(fold), fold.open]));
  part.replaceChildren(...fresh.childNodes);
  for (const fold of part.querySelectorAll("details")) fold.open ||= folds.get(nameOf(fold)) ?? false;
  for (const old of typed) {
    const field = document.getElementById(old.id);
    if (field) Object.assign(field, old.type === "checkbox" ? { checked: old.checked } : { value: old.value });
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

let streamed;

export function show(page, mayBeLate = false) {
  const clock = document.getElementById("clock");
  const { entry, seen } = page.getElementById("clock")?.dataset ?? {};
  // A lower number is an answer that the stream overtook, or a log that was replaced. The server knows which.
  if (clock && mayBeLate && Number(entry) < Number(clock.dataset.entry)) return void listen();
  // An answer that the stream does not bear out may be from before the log was replaced.
  if (mayBeLate) setTimeout(() => clock && streamed !== clock.dataset.seen && listen(), RETRY_MS);
  else streamed = seen;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    if (!shown.has(fresh.id)) return location.reload();
    if (shown.get(fresh.id) === contents(fresh)) continue;
    shown.set(fresh.id, contents(fresh));
    replace(document.getElementById(fresh.id), fresh);
  }
  if (clock) {
    if (seen !== clock.dataset.seen) document.getElementById("recorded")?.remove();
    Object.assign(clock.dataset, { entry, seen });
    document.querySelectorAll("input[name=seen]").forEach((field) => (field.value = seen));
  }
  document.dispatchEvent(new Event("shown"));
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// The server beats every 4 seconds.
const SILENCE_MS = 10_000;
const RETRY_MS = 1000;
const TURNED_AWAY_MS = 5000;
const NOTICES = {
  silent: "Not connected to the ledger, so this may be out of date.",
  refused: "The ledger cannot draw this page just now, so it may be out of date. Reload it to see why.",
  404: "This link no longer works: it was renewed, or another campaign is open. Ask the referee for a new one.",
  429: "This link has too many screens open, so this may be out of date. Close another.",
};

const notice = document.getElementById("offline") ?? addNotice();

// A story's page has neither the notice nor the screens' stylesheet.
function addNotice() {
  const added = Object.assign(document.createElement("p"), { id: "offline", role: "alert", hidden: true });
  added.style.cssText = "position:sticky;top:0;z-index:2;margin:0;padding:.5rem;text-align:center;background:var(--blood);color:var(--paper)";
  document.body.prepend(added);
  return added;
}

function say(words = "") {
  if (notice.textContent !== words) Object.assign(notice, { textContent: words, hidden: !words });
}

// A browser's tabs share six connections, so the server must know which are one browser's.
function browserName() {
  try {
    return (localStorage.browser ??= String(Math.random()));
  } catch {
    return "unnamed";
  }
}

const story = location.pathname.split("/").pop();
const address = story && story !== "do" ? `events?page=${story}&${location.search.slice(1)}` : "events";
let connection, retry;
let heardAt = Date.now();
let askedAt = heardAt;

async function* eventsIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    heardAt = Date.now();
    const events = (unread + read.value).split("\n\n");
    unread = events.pop();
    yield* events;
  }
}

function hangUp() {
  connection?.abort();
  clearTimeout(retry);
}

// EventSource would not tell why it was turned away.
async function listen() {
  hangUp();
  if (document.hidden) return;
  const { signal } = (connection = new AbortController());
  let trouble = NOTICES.silent;
  let wait = RETRY_MS;
  let standing = notice.textContent;
  askedAt = Date.now();
  try {
    const response = await fetch(address, { signal, cache: "no-store", headers: { "Ledger-Browser": browserName() } });
    if (!response.ok) [trouble, wait, heardAt] = [NOTICES[response.status] ?? trouble, TURNED_AWAY_MS, Date.now()];
    else for await (const event of eventsIn(response)) {
      const name = event.match(/^event: (.*)/)?.[1];
      // A character who has left has a page that says so, and that waits for them to come back.
      if (document.getElementById("left") ? !name : name === "left") return location.reload();
      if (name === "again") trouble = null;
      else if (name !== "beat") standing = NOTICES[name];
      say(standing);
      if (!name) show(parse(event.replace(/(^|\n)data: /g, "$1")));
    }
  } catch {
    // Told below, unless it was this page that hung up.
  }
  if (signal.aborted) return;
  if (trouble) say(trouble);
  retry = setTimeout(listen, wait);
}

// A suspended server or a lost network closes nothing. The date, unlike a timer, runs on while a device sleeps.
const isLongAgo = (time) => Math.abs(Date.now() - time) > SILENCE_MS;
setInterval(() => {
  if (document.hidden || !isLongAgo(heardAt)) return;
  say(NOTICES.silent);
  if (isLongAgo(askedAt)) listen();
}, 1000);

listen();
document.addEventListener("visibilitychange", listen);
document.addEventListener("resume", listen);
addEventListener("online", listen);
addEventListener("pageshow", (event) => event.persisted && listen());
addEventListener("pagehide", hangUp);

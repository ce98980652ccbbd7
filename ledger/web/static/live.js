// Keeps a page in step with the log. The server sends the whole page, and its live parts are swapped in.

const shown = new Map();
// A part is not redrawn merely because the log has grown, since that would close a keyboard.
const contents = (part) => part.innerHTML.replace(/name="seen" value="[^"]*"/g, "");
document.querySelectorAll("[data-live]").forEach((part) => shown.set(part.id, contents(part)));

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const typed = [...part.querySelectorAll("input[id], select[id]")];
  part.replaceChildren(...fresh.childNodes);
  for (const old of typed) {
    const field = document.getElementById(old.id);
    if (field) Object.assign(field, old.type === "checkbox" ? { checked: old.checked } : { value: old.value });
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function show(page, mayBeLate = false) {
  const clock = document.getElementById("clock");
  const { entry, seen } = page.getElementById("clock")?.dataset ?? {};
  // An answer to a form may be overtaken by the stream. The stream itself is in order, even if the log is replaced.
  if (clock && mayBeLate && Number(entry) < Number(clock.dataset.entry)) return;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    if (shown.get(fresh.id) === contents(fresh)) continue;
    shown.set(fresh.id, contents(fresh));
    replace(document.getElementById(fresh.id), fresh);
  }
  if (!clock) return;
  if (seen !== clock.dataset.seen) document.getElementById("recorded")?.remove();
  Object.assign(clock.dataset, { entry, seen });
  document.querySelectorAll("input[name=seen]").forEach((field) => (field.value = seen));
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

const offline = document.getElementById("offline");
let source;

function listen() {
  source?.close();
  source = new EventSource("events");
  source.onmessage = (message) => {
    offline.hidden = true;
    show(parse(message.data));
  };
  source.onerror = () => {
    offline.hidden = false;
    // The browser tries again by itself, unless it was turned away.
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, 5000);
  };
}

listen();
// A browser allows few connections to one server, and a phone drops its own when it sleeps.
document.addEventListener("visibilitychange", () => (document.hidden ? source.close() : listen()));

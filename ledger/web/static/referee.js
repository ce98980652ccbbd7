// Sends the referee's orders one at a time, without leaving the page. They all work without this too.

import { chosenIn, empty, putBack, sayWhoIsChosen } from "./choosing.js";
import { parse, show } from "./live.js";

const DOUBLE_PRESS_MS = 500;
const PATIENCE_MS = 20_000;
const byId = (id) => document.getElementById(id);
const [clock, outcome] = [byId("clock"), byId("outcome")];
const waiting = [];
// The last order, until something more is chosen or typed.
let last;
// The log of which the outcome is true.
let toldOf = clock.dataset.seen;
let result = [];

const line = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });
const listed = (orders) => orders.map((each) => each.label).join("; ");
const withdrawOffers = () => outcome.querySelectorAll("form").forEach((form) => form.remove());

function sayWhatWaits() {
  outcome.querySelector(".sending")?.remove();
  if (waiting.length) outcome.prepend(line("quiet sending", `Sending: ${listed(waiting)}`));
}

// A warning's button was for the log as it then stood, and a result must not stand beside another entry's Undo.
function dropWhatIsPast() {
  const isPast = toldOf !== clock.dataset.seen;
  if (isPast) withdrawOffers();
  if (waiting.length || outcome.matches(".refused")) return;
  // It is kept, since the stream may only be running behind the answers.
  if (outcome.children.length) result = [...outcome.children];
  outcome.replaceChildren(...(isPast ? [] : result));
}

async function send(order) {
  const options = { method: "POST", body: order.body, keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch("do", options);
  const said = await response.text();
  const page = parse(said);
  const told = page.getElementById("outcome");
  if (!told) return { told: [line("red", page.querySelector("[role=alert].panel")?.textContent ?? said)] };
  toldOf = page.getElementById("clock").dataset.seen;
  show(page, true);
  return { told: [...told.childNodes], isDone: response.ok };
}

// The answers to orders that waited together are all kept, so that no refusal is hidden by the next result.
async function sendAll() {
  outcome.classList.remove("refused");
  outcome.replaceChildren();
  result = [];
  for (let isFirst = true; waiting.length; isFirst = false) {
    sayWhatWaits();
    const [order] = waiting;
    // The same blow twice is meant twice, so the ledger is told which entries are this screen's own.
    if (!isFirst) order.body.set("after", toldOf);
    const { told, isDone } = await send(order).catch(() => {
      const unsent = waiting.splice(1);
      const words = `The ledger did not answer. Once it is back, see under Latest whether this was recorded: ${order.label}.`;
      return { told: [line("red", words), ...(unsent.length ? [line("red", `Not sent: ${listed(unsent)}.`)] : [])], isDone: null };
    });
    waiting.shift();
    withdrawOffers();
    if (isDone) outcome.append(...told);
    else {
      if (order === last) putBack(order.taken);
      else if (isDone !== null) told.unshift(line("red", `Not recorded: ${order.label}.`));
      outcome.classList.add("refused");
      outcome.prepend(...told);
    }
    order.answeredAt = performance.now();
  }
  sayWhatWaits();
  if (toldOf !== clock.dataset.seen) withdrawOffers();
  dispatchEvent(new Event("answered"));
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("action") !== "do") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, button));
  // A key can be pressed twice too.
  const key = [button?.value, body.get("blow"), form === byId("act") || body.get("who")].join();
  if (key === last?.key && !(event.timeStamp - last.answeredAt > DOUBLE_PRESS_MS)) return;
  const words = [button?.textContent.trim(), chosenIn(form).join(", "), body.get("amount"), body.get("name")];
  const label = (!button?.name && body.get("line")) || words.filter(Boolean).join(" ");
  waiting.push((last = { body, key, label, taken: empty(form) }));
  dispatchEvent(new Event("sending"));
  if (waiting.length === 1) sendAll();
  else sayWhatWaits();
});

document.addEventListener("input", () => (last = undefined));
addEventListener("beforeunload", (event) => waiting.length > 1 && event.preventDefault());

new MutationObserver(() => {
  dropWhatIsPast();
  sayWhoIsChosen();
}).observe(clock, { attributeFilter: ["data-seen"] });

let asking;
byId("line").addEventListener("input", ({ target }) => {
  clearTimeout(asking);
  asking = setTimeout(async () => {
    const response = await fetch(`complete?${new URLSearchParams({ line: target.value })}`).catch(() => null);
    const lines = response?.ok ? await response.json() : [];
    byId("completions").replaceChildren(...lines.map((line) => new Option("", line)));
  }, 120);
});

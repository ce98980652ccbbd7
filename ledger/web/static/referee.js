// Sends the referee's forms without leaving the page. They all work without this too.

import { parse, show } from "./live.js";

const DOUBLE_TAP_MS = 600;
const byId = (id) => document.getElementById(id);
let busy = false;
let last = { order: "", at: 0 };

function complain(words) {
  byId("outcome").className = "refused";
  byId("outcome").textContent = words;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  // By the second tap the first may be answered, and the server could no longer tell it from a new one.
  const order = body.get("action") ?? body.get("words") ?? body.get("line");
  if (busy || (order === last.order && event.timeStamp - last.at < DOUBLE_TAP_MS)) return;
  busy = true;
  last = { order, at: event.timeStamp };
  try {
    const response = await fetch("do", { method: "POST", body });
    const said = await response.text();
    const page = parse(said);
    if (!page.getElementById("outcome")) return complain(page.querySelector("[role=alert].panel")?.textContent ?? said);
    if (response.ok) form.reset();
    show(page, true);
    byId("outcome").className = page.getElementById("outcome").className;
    byId("outcome").replaceChildren(...page.getElementById("outcome").childNodes);
  } catch {
    complain("The ledger did not answer. Once it is back, see under Latest whether that was recorded.");
  } finally {
    busy = false;
  }
});

// Something new has been chosen or typed, so the same button again is no double tap.
document.addEventListener("input", () => (last.order = ""));

// Tapping a name goes straight on to the number. Keys do not, so that several can be chosen.
document.addEventListener("click", (event) => {
  if (event.detail && event.target.closest(".tile label")) setTimeout(() => byId("amount").focus({ preventScroll: true }));
});

// Enter in a field of this form would press its first button, which is Hit.
document.querySelector("input[name=party]").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("act").requestSubmit(document.querySelector("button[value=new-party]"));
});

let asking;
byId("line").addEventListener("input", ({ target }) => {
  clearTimeout(asking);
  asking = setTimeout(async () => {
    const response = await fetch(`complete?${new URLSearchParams({ line: target.value })}`).catch(() => null);
    const lines = response?.ok ? await response.json() : [];
    byId("completions").replaceChildren(...lines.map((line) => new Option("", line)));
  }, 120);
});

// Who is chosen, and what a form holds between one order and the next.

const byId = (id) => document.getElementById(id);
const isPick = (field) => field.matches("[type=checkbox][name=who]");
const held = (field) => (field.type === "checkbox" ? field.checked : field.value);
const hold = (field, value) => (field[field.type === "checkbox" ? "checked" : "value"] = value);
const fieldsOf = (form) => [...form.elements].filter((field) => field.matches("input:not([type=hidden]), select, textarea"));
// A field may have been redrawn since it was read.
const current = (field) => byId(field.id) ?? field;
// What a refusal put back, if that included names.
let leftOver = [];

export const chosenIn = (form) =>
  fieldsOf(form).filter((field) => isPick(field) && field.checked).map((field) => field.labels[0].textContent.trim());

export function sayWhoIsChosen() {
  const names = chosenIn(byId("act"));
  // A long list runs out of sight.
  byId("chosen").replaceChildren((names.length > 3 ? `${names.length} chosen: ` : "") + names.join(", "));
}

// Leaves the form ready for the next order, and returns what was in it.
export function empty(form) {
  const before = fieldsOf(form).map((field) => ({ field, typed: held(field) }));
  form.reset();
  if (form === byId("act")) leftOver = [];
  sayWhoIsChosen();
  return before.map((each) => ({ ...each, blank: held(each.field) })).filter((each) => each.typed !== each.blank);
}

export function putBack(taken) {
  for (const { field, typed } of taken) hold(current(field), typed);
  if (taken.some(({ field }) => isPick(field))) leftOver = taken;
  sayWhoIsChosen();
}

// A new name begins a new order, so nothing of the refused one may go with it.
function dropLeftOver(box) {
  for (const { field, typed, blank } of leftOver) {
    if (current(field) !== box && held(current(field)) === typed) hold(current(field), blank);
  }
}

function picked(box) {
  if (box.checked) dropLeftOver(box);
  leftOver = [];
  sayWhoIsChosen();
}

document.addEventListener("change", ({ target }) => isPick(target) && picked(target));

// A panel that is being mended is kept whole, or a curse could lose its Secret tick.
document.addEventListener("input", ({ target }) => {
  leftOver = leftOver.filter(({ field }) => !target.closest("details")?.contains(current(field)));
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-all]")) return;
  const tiles = [...target.closest("section").querySelectorAll(".tile")];
  const boxes = tiles.map((tile) => tile.querySelector("input"));
  const wereSome = boxes.some((box) => box.checked);
  if (!wereSome) dropLeftOver();
  boxes.forEach((box, index) => (box.checked = !wereSome && !tiles[index].matches(".dead")));
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
  leftOver = [];
  sayWhoIsChosen();
});

document.addEventListener("click", (event) => {
  const box = byId(`pick-${event.target.closest("[data-choose]")?.dataset.choose}`);
  const isLabel = event.target.closest("label")?.control?.matches("[name=who]");
  if (box && !isLabel) {
    event.preventDefault();
    box.checked = true;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    picked(box);
  }
  // Tapping a name goes straight on to the number. Keys do not, so that several can be chosen.
  if (event.detail && (box || isLabel)) setTimeout(() => byId("amount").focus({ preventScroll: true }));
});

// The one that the field names, or the only one, or the main one beside it.
function buttonFor(field, buttons) {
  if (field.dataset.enter) return buttons.find((each) => each.value === field.dataset.enter);
  return buttons.length === 1 ? buttons[0] : buttons.find((each) => each.matches(".main") && each.parentNode === field.parentNode);
}

// Left to itself, Enter in any field presses the form's first button, which may be Hit.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.matches("input, select") || !field.form) return;
  const buttons = [...field.form.elements].filter((each) => each.type === "submit");
  const button = buttonFor(field, buttons);
  if (button === buttons[0]) return;
  event.preventDefault();
  if (button) field.form.requestSubmit(button);
  else if (isPick(field)) byId("amount").focus();
});

addEventListener("pageshow", sayWhoIsChosen);

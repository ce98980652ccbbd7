// Every round is already on the page, so it reads whole where scripts do not run.
const byId = (id) => document.getElementById(id);
let rounds, last, length, cursor;
let current = 0;
let timer = null;

// Rounds differ in height. The controls stay under the thumb, and the new round starts right below them.
function keepingThePlace(change) {
  const stage = byId("rounds");
  const controls = byId("controls");
  const gap = parseFloat(getComputedStyle(controls).marginBottom);
  const covered = controls.getBoundingClientRect().bottom + gap - stage.getBoundingClientRect().top;
  const top = scrollY - Math.max(0, covered);
  stage.style.minHeight = "";
  change();
  const lacking = top + innerHeight - document.documentElement.scrollHeight;
  if (top > 0 && lacking > 0) stage.style.minHeight = `${stage.offsetHeight + lacking + gap}px`;
  scrollTo(scrollX, top);
}

function show(index) {
  current = Math.max(0, Math.min(last, index));
  keepingThePlace(() => rounds.forEach((round, each) => (round.hidden = each !== current)));
  byId("slider").value = current;
  byId("slider").setAttribute("aria-valuetext", rounds[current].querySelector("h2").textContent);
  byId("place").textContent = `${rounds[current].dataset.round}/${length}`;
  // A disabled button would drop the keyboard's focus.
  byId("back").setAttribute("aria-disabled", current === 0);
  byId("next").setAttribute("aria-disabled", current === last);
  if (cursor) {
    cursor.style.left = `${(100 * Math.max(0, current - 1)) / last}%`;
    cursor.style.width = `${current && 100 / last}%`;
  }
  for (const part of document.querySelectorAll("[data-rounds]")) {
    const struck = part.dataset.rounds.split(" ").filter(Boolean).map(Number);
    const soFar = struck.filter((round) => round <= current).length;
    part.classList.toggle("hit", soFar > 0);
    part.classList.toggle("fresh", struck.includes(current));
    part.querySelector(".so-far").textContent = soFar || (part.closest("svg") ? "" : 0);
  }
  if (current === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function go(index) {
  pause();
  show(index);
  remember();
}

// So that a reload, or the way back from another page, finds the same round.
function remember() {
  try {
    history.replaceState(null, "", `#round-${current}`);
  } catch {
    // Safari refuses more than a few of these a second, as when the slider is dragged.
  }
}

function play() {
  if (timer) return pause();
  if (current === last) show(0);
  timer = setInterval(() => {
    show(current + 1);
    remember();
  }, 3000);
  byId("play").textContent = "Pause";
}

function start(index) {
  rounds = [...document.querySelectorAll(".round")];
  last = rounds.length - 1;
  // Quiet rounds share a panel, so there may be more rounds than panels.
  length = rounds[last].dataset.round;
  cursor = byId("cursor");
  byId("back").onclick = () => go(current - 1);
  byId("next").onclick = () => go(current + 1);
  byId("slider").oninput = (event) => go(Number(event.target.value));
  byId("play").onclick = play;
  if (timer) byId("play").textContent = "Pause";
  // Room for the widest count, so that the buttons never shift.
  byId("place").style.width = `${2 * length.length + 1}ch`;
  byId("controls").hidden = false;
  if (cursor) cursor.hidden = false;
  show(index);
}

document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (step && !modified && event.target !== byId("slider")) go(current + step);
};
// A served page is redrawn as the fight goes on.
document.addEventListener("shown", () => byId("controls").hidden && start(current));
start(Number(location.hash.match(/^#round-([0-9]+)$/)?.[1] ?? 1));

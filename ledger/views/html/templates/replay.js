// Every round is already on the page, so it reads whole where scripts do not run.
const byId = (id) => document.getElementById(id);
const rounds = [...document.querySelectorAll(".round")];
const last = rounds.length - 1;
let current = 0;
let timer = null;

function show(index) {
  current = Math.max(0, Math.min(last, index));
  rounds.forEach((round, each) => (round.hidden = each !== current));
  byId("slider").value = current;
  byId("back").disabled = current === 0;
  byId("next").disabled = current === last;
  byId("cursor").style.left = `${(100 * current) / last}%`;
  for (const part of document.querySelectorAll("[data-rounds]")) {
    const struck = part.dataset.rounds.split(" ").filter(Boolean).map(Number);
    const soFar = struck.filter((round) => round <= current).length;
    part.classList.toggle("hit", soFar > 0);
    part.classList.toggle("fresh", struck.includes(current));
    part.querySelector("text").textContent = soFar || "";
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
}

byId("back").onclick = () => go(current - 1);
byId("next").onclick = () => go(current + 1);
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("play").onclick = () => {
  if (timer) return pause();
  if (current === last) show(0);
  timer = setInterval(() => show(current + 1), 3000);
  byId("play").textContent = "Pause";
};
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target !== byId("slider")) go(current + step);
};
byId("controls").hidden = byId("cursor").hidden = false;
show(1);

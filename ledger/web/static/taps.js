// A double tap counts once. It is known by where and when the finger fell, since by the second tap
// a redraw or a new page may have put anything there. This loads before the page can be tapped.

{
  const DOUBLE_TAP_MS = 500;
  const FINGER_PX = 30;
  const SLOWEST_PAGE_MS = 10_000;
  let last = JSON.parse(sessionStorage.getItem("tap"));
  let down = {};

  function remember(tap) {
    last = tap;
    sessionStorage.setItem("tap", JSON.stringify(tap));
  }

  // One who tires of waiting taps again, perhaps just as the answer comes.
  function answered() {
    if (last && (last.waits || Date.now() - last.at < SLOWEST_PAGE_MS)) remember({ ...last, at: Date.now(), waits: false });
  }

  const listen = (type, listener) => addEventListener(type, listener, true);
  const offerOf = (target) => target.closest("button")?.outerHTML;

  listen("pointerdown", ({ screenX: x, screenY: y, target, timeStamp }) => {
    const at = Date.now() - (performance.now() - timeStamp);
    const isNear = last && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    down = { x, y, target, offer: offerOf(target), isSecond: isNear && (last.waits || at - last.at < DOUBLE_TAP_MS) };
  });

  // The keyboard stays where the first tap put it.
  listen("mousedown", (event) => {
    if (down.isSecond && !event.target.matches("input, textarea, select")) event.preventDefault();
  });

  listen("click", (event) => {
    if (!event.detail || !down.target) return;
    const offer = offerOf(event.target);
    const wasSwapped = !down.target.isConnected && offer && offer !== down.offer;
    remember({ x: down.x, y: down.y, at: Date.now(), waits: down.isSecond && last?.waits });
    if (!down.isSecond && !wasSwapped) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  listen("beforeinput", () => remember(null));
  listen("sending", () => last && Date.now() - last.at < DOUBLE_TAP_MS && (last.waits = true));
  listen("answered", () => last?.waits && answered());
  listen("pageshow", (event) => event.persisted && remember(null));
  answered();
}

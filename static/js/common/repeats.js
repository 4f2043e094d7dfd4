// A double tap counts once. Its second half is dropped before any control sees it, because by then the first half's
// update may have put another control under the finger: the next Extra's End turn, or the way back out of an area.

const DOUBLE_MS = 400;
const REACH = { mouse: 8, pen: 16, touch: 24 };
/** The latest tap or key: { time, x, y, reach } or { time, code }, and `hasSent` once it has led to a command. */
let latest = null;
let down = null;
let isDropping = false;
let isMidClick = false;

// An event has the time of the touch, which on a busy phone is well before it is handled.
const isFresh = (time) => latest !== null && time - latest.time < DOUBLE_MS;
const isNear = (tap, { clientX, clientY }) => Math.hypot(clientX - tap.x, clientY - tap.y) <= tap.reach;
const listen = (type, listener) => addEventListener(type, listener, { capture: true });

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** A ring shows that the tap was taken, and fades when the same spot may be tapped again. */
function showRing({ x, y, reach, time }) {
  const ring = Object.assign(document.createElement("i"), { className: "tap-ring" });
  Object.assign(ring.style, {
    position: "fixed",
    zIndex: 1000,
    inset: `${y - reach}px auto auto ${x - reach}px`,
    width: `${2 * reach}px`,
    height: `${2 * reach}px`,
    border: "2px solid",
    borderRadius: "50%",
    opacity: 0,
    // A field saves itself as a tap takes its focus, and the ring would then catch that tap's own click.
    pointerEvents: isMidClick ? "none" : "auto",
  });
  const duration = time + DOUBLE_MS - performance.now();
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(ring);
  ring.animate({ opacity: [0.6, 0] }, Math.max(0, duration));
  setTimeout(() => ring.remove(), duration);
}

/** Call it when a command is sent. Taps and keys that send none may be repeated at any speed. */
export function guardAgainstRepeat() {
  if (!latest || latest.hasSent) return;
  latest.hasSent = true;
  if (latest.reach && isFresh(performance.now())) showRing(latest);
}

listen("pointerdown", (event) => {
  isDropping = isFresh(event.timeStamp) && Boolean(latest.hasSent) && isNear(latest, event);
  if (isDropping) return drop(event);
  latest = null;
  down = { x: event.clientX, y: event.clientY, reach: REACH[event.pointerType] ?? REACH.pen };
});

listen("pointerup", (event) => {
  if (isDropping) drop(event);
  else if (down && isNear(down, event)) latest = { ...down, time: event.timeStamp };
});

for (const type of ["mousedown", "mouseup"])
  listen(type, () => {
    isMidClick = type === "mousedown";
  });

// A click that a key or a script makes has no count.
for (const type of ["mousedown", "click", "dblclick"])
  listen(type, (event) => isDropping && event.detail && drop(event));

listen("keydown", (event) => {
  const { code, timeStamp: time } = event;
  // Walking by keys, and going back through the steps with Ctrl+Z, are done by repeating.
  const isMeantToRepeat = event.ctrlKey || event.metaKey || /^(Arrow|Numpad\d|Home|End$|Page)/.test(code);
  if (latest?.hasSent && latest.code === code && (isFresh(time) || event.repeat)) drop(event);
  else latest = isMeantToRepeat ? null : { code, time };
});

// After a field has changed, the same key or button sends something new.
listen("input", ({ target }) => {
  if (!target.matches("[type=checkbox], [type=radio]")) latest = null;
});

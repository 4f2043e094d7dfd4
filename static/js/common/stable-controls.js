// Keeping controls under the pointer while the page changes around them.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 16;
const FOLLOW_MS = 3000;
const controlAt = (target) => target.closest("label") ?? target.closest("button, a, summary");
/** The last pointerdown, and the control that it was on. */
let pressed = null;
let lastClick = null;
let topBeforeSwap;

/** A control's words and the things that it names. Numbers are left out, so that + is the same + after each click. */
function meaningOf(control) {
  if (!control) return null;
  const named = Object.values(JSON.parse(control.getAttribute("hx-vals")) ?? {}).filter((value) => value?.length);
  return JSON.stringify([control.getAttribute("aria-label"), control.textContent.trim(), named]);
}

/** Safari counts no taps in `detail`. */
function isRepeat({ detail, timeStamp, clientX, clientY }) {
  if (!lastClick) return false;
  const { event } = lastClick;
  const isNear = Math.hypot(clientX - event.clientX, clientY - event.clientY) < DOUBLE_TAP_PIXELS;
  const isSoon = pressed?.event.pointerType === "touch" && timeStamp - event.timeStamp < DOUBLE_TAP_MS;
  return isNear && (detail > 1 || isSoon);
}

/** The second half of a double click was aimed at what the first half hit, not at what has taken its place. */
function dropStrayClick(event) {
  if (!event.detail) return;
  const meaning = meaningOf(controlAt(event.target));
  const aimedAt = isRepeat(event) ? lastClick.meaning : meaning;
  lastClick = { event, meaning: aimedAt };
  if (!meaning || meaning === aimedAt) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function topOfPressed() {
  const isFollowed = pressed?.control?.isConnected && performance.now() - pressed.event.timeStamp < FOLLOW_MS;
  return isFollowed ? pressed.control.getClientRects()[0]?.top : undefined;
}

/** Scrolls by as much as an update has pushed the pressed control up or down. */
function followPressed() {
  const shift = topOfPressed() - topBeforeSwap;
  if (shift) pressed.control.closest("[role=tabpanel], #panes, dialog")?.scrollBy(0, shift);
}

addEventListener(
  "pointerdown",
  (event) => {
    pressed = { event, control: controlAt(event.target) };
  },
  true,
);
addEventListener("click", dropStrayClick, true);
document.addEventListener("htmx:before:swap", () => {
  topBeforeSwap = topOfPressed();
});
document.addEventListener("htmx:before:settle", followPressed);

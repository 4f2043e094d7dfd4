// Mouse, pen and fingers, turned into taps, drags and hovers for the current tool. What it leaves alone pans the map.

import { board } from "./board.js";
import { endGesture, pan, spotUnder, stopGliding, zoom } from "./camera.js";
import { currentTool } from "./toolbox.js";

const SLOP = { mouse: 4, pen: 6, touch: 9 };
const pointers = new Map();
/** The press in progress. `drag` is the tool's handler for it, or null if it pans. */
let press = null;

function situation(event, target = event.target) {
  return { target, touch: event.pointerType === "touch", shift: event.shiftKey, alt: event.altKey };
}

export function cancelDrag() {
  const drag = press?.drag;
  drag?.cancel?.();
  if (press) Object.assign(press, { moved: true, drag: null });
  return Boolean(drag);
}

function pinch(before, after) {
  const other = [...pointers.values()].find((pointer) => pointer.pointerId !== after.pointerId);
  const gap = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
  pan((after.clientX - before.clientX) / 2, (after.clientY - before.clientY) / 2);
  zoom(gap(after) / gap(before), (after.clientX + other.clientX) / 2, (after.clientY + other.clientY) / 2);
}

board.addEventListener("pointerdown", (event) => {
  board.setPointerCapture(event.pointerId);
  board.removeAttribute("data-cursor");
  stopGliding();
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) cancelDrag();
  else press = { event, target: event.target, moved: event.button !== 0, drag: null };
});

board.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return currentTool().hover?.(spotUnder(event), situation(event));
  // A second mouse button, pressed during a drag, arrives as a move.
  if (event.button === 2 && event.buttons & 2) press.drag?.waypoint?.();
  if (!press.moved) {
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (distance < (SLOP[event.pointerType] ?? SLOP.pen)) return undefined;
    press.moved = true;
    press.drag = currentTool().grab?.(spotUnder(press.event), situation(event, press.target)) ?? null;
  }
  pointers.set(event.pointerId, event);
  if (pointers.size > 1) return pinch(before, event);
  if (press.drag) return press.drag.move(spotUnder(event), situation(event));
  return pan(event.clientX - before.clientX, event.clientY - before.clientY);
});

function release(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  if (event.type === "pointercancel") cancelDrag();
  const { moved, drag, target } = press;
  press = null;
  endGesture();
  if (drag) drag.drop(spotUnder(event), situation(event));
  else if (!moved) currentTool().tap?.(spotUnder(event), situation(event, target));
}

board.addEventListener("pointerup", release);
board.addEventListener("pointercancel", release);
board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && !press && currentTool().leave?.());
board.addEventListener("contextmenu", (event) => event.preventDefault());
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 600)), event.clientX, event.clientY);
  },
  { passive: false },
);

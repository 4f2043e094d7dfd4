// Tokens gliding to where the server says they are, and the cues that come with a change.

import { onUpdate, spotAt, translation, UNIT } from "./board.js";
import { bringIntoView, lookAt } from "./camera.js";

const STEP_MS = 110;
const LONGEST_GLIDE_MS = 1800;
const BEACON_MS = 3200;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const cues = document.getElementById("cues");
const asCss = (transform) => transform.replace(/(-?[\d.]+) (-?[\d.]+)/, "$1px, $2px");

/** Shows an element at a place of the gesture's choosing, until it is let go. */
export function hold(element, x, y) {
  element.toggleAttribute("data-ui-held", true);
  element.style.transform = translation(x, y);
}

/** After a move, the server's word may come before or after the command's answer. */
export function letGo(element, expectedCell) {
  const settle = () => {
    document.removeEventListener("board:updated", settle);
    if (!element.hasAttribute("data-ui-held")) return;
    const from = element.style.transform;
    element.removeAttribute("data-ui-held");
    element.style.transform = "";
    slide(element, from);
  };
  if (!expectedCell || element.dataset.cell === expectedCell) return settle();
  document.addEventListener("board:updated", settle);
  return setTimeout(settle, 1500);
}

function slide(element, from) {
  if (stillness.matches) return;
  element.animate(
    { transform: [from, asCss(element.getAttribute("transform"))] },
    { duration: 180, easing: "ease-out" },
  );
}

/** A stand-in walks the stretches that were seen, and the token itself waits unseen at the end. */
function glide(ghost) {
  const token = document.getElementById(`token-${ghost.dataset.of}`);
  if (stillness.matches || token?.hasAttribute("data-ui-held")) return ghost.remove();
  const frames = JSON.parse(ghost.dataset.runs).flatMap((run) => {
    const steps = run.map((cell) => ({ transform: translation(...cell), opacity: 1 }));
    return [{ ...steps[0], opacity: 0 }, ...steps, { ...steps.at(-1), opacity: 0 }];
  });
  const shown = frames.slice(1, token ? -1 : undefined);
  const duration = Math.min(LONGEST_GLIDE_MS, Math.max(3, shown.length) * STEP_MS);
  for (const animation of token?.getAnimations() ?? []) animation.cancel();
  token?.animate({ opacity: [0, 0] }, duration);
  return ghost.animate(shown, duration).finished.finally(() => ghost.remove());
}

function flash(beacon) {
  const { e: x, f: y } = beacon.transform.baseVal.consolidate().matrix;
  const spot = spotAt(x / UNIT, y / UNIT);
  if (beacon.hasAttribute("data-focus")) lookAt(spot);
  else if (beacon.hasAttribute("data-summons")) bringIntoView(spot);
  setTimeout(() => beacon.remove(), BEACON_MS);
}

new MutationObserver((records) => {
  for (const { target, oldValue } of records) {
    if (target.dataset.token && !target.hasAttribute("data-ui-held")) slide(target, asCss(oldValue));
  }
}).observe(document.getElementById("tokens"), {
  subtree: true,
  attributeFilter: ["transform"],
  attributeOldValue: true,
});

onUpdate(() => {
  for (const cue of cues.querySelectorAll(":scope > :not([data-ui-shown])")) {
    cue.toggleAttribute("data-ui-shown", true);
    (cue.matches(".glide") ? glide : flash)(cue);
  }
});

// Following a fight: whose turn it is, and new questions.

import { isGm, mayAct, onUpdate } from "../board/board.js";
import { select, selectedIds } from "../board/selection.js";
import { lowerSheet } from "../table/panel.js";
import { isPast } from "../table/timeline.js";
import { aimAt } from "./target.js";

let lastTurn;
let lastActor;
let lastPrompt;
let lastInOrder;

export const actorId = () => document.querySelector("#turn .turn")?.dataset.actor;

/** The GM lets go of a fighter whose turn is over, so that the next tap can be for the one who acts now. */
function clearTheWay() {
  const actor = actorId();
  if (actor === lastTurn) return;
  if (!lastTurn) lowerSheet();
  if (!lastTurn || selectedIds("token").join() === lastTurn) select();
  lastTurn = actor;
}

function followTurn() {
  if (isPast()) return;
  if (isGm) clearTheWay();
  const bar = document.querySelector("#turn .mine");
  const prompt = (document.querySelector("#prompts .mine") ?? document.querySelector("#requests .mine"))?.id;
  const token = document.getElementById(`token-${bar?.dataset.actor}`);
  if (mayAct && token && bar.dataset.actor !== lastActor) select("token", [bar.dataset.actor]);
  const isCalled = (bar && bar.dataset.actor !== lastActor) || (prompt && prompt !== lastPrompt);
  if (isCalled && !document.activeElement.matches("input, textarea")) lowerSheet();
  [lastActor, lastPrompt] = [bar?.dataset.actor, prompt];
}

/** Only when the turn has passed: it reads the layout, and would undo a scroll by hand. */
function scrollOrder() {
  const current = document.querySelector("#strip [aria-current]");
  if (current?.dataset.of === lastInOrder) return;
  lastInOrder = current?.dataset.of;
  current?.parentElement.scrollTo({ left: current.offsetLeft - current.parentElement.clientWidth / 3 });
}

onUpdate(followTurn);
onUpdate(scrollOrder);
// The order narrows after the page has loaded, when the list of who is here arrives beside it.
new ResizeObserver(() => {
  lastInOrder = null;
  scrollOrder();
}).observe(document.getElementById("strip"));

// A long order scrolls sideways, which a mouse's wheel doesn't.
document
  .getElementById("strip")
  .addEventListener("wheel", ({ target, deltaY }) => target.closest("ol")?.scrollBy(deltaY, 0), { passive: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { attacker, foe, how } = button?.dataset ?? {};
  if (attacker) select("token", [attacker]);
  if (foe) aimAt(attacker, { target: foe, ...(how && { how }) });
  if (foe || button?.closest("[data-closes-menu]")) button.closest("details").open = false;
});

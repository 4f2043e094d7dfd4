// Following a fight: whose turn it is, and new questions.

import { isGm, mayAct, onUpdate, spotOf } from "../board/board.js";
import { bringIntoView } from "../board/camera.js";
import { select, selectedIds } from "../board/selection.js";
import { lowerSheet } from "../table/panel.js";
import { isPast } from "../table/timeline.js";
import { aimAt } from "./target.js";

let lastTurn;
let lastActor;
let lastPrompt;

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
  if (mayAct && token && bar.dataset.actor !== lastActor) {
    select("token", [bar.dataset.actor]);
    bringIntoView(spotOf(token));
  }
  const isCalled = (bar && bar.dataset.actor !== lastActor) || (prompt && prompt !== lastPrompt);
  if (isCalled && !document.activeElement.matches("input, textarea")) lowerSheet();
  [lastActor, lastPrompt] = [bar?.dataset.actor, prompt];
  const current = document.querySelector("#strip [aria-current]");
  current?.parentElement.scrollTo({ left: current.offsetLeft - current.parentElement.clientWidth / 3 });
}

onUpdate(followTurn);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { attacker, foe, how } = button?.dataset ?? {};
  if (attacker) select("token", [attacker]);
  if (foe) {
    bringIntoView(spotOf(document.getElementById(`token-${foe}`)));
    aimAt(attacker, { target: foe, ...(how && { how }) });
  }
  if (foe || button?.closest("[data-closes-menu]")) button.closest("details").open = false;
});

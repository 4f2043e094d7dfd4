// The map follows a player's own token. For those who watch or wait it follows the action, unless they just moved it.

import { isPast } from "../table/timeline.js";
import { board, isGm, mayAct, onUpdate, spotOf } from "./board.js";
import { cellPixels, centreOn, keepInView, zoom } from "./camera.js";

const REST_MS = 15_000;
/** Pixels to a cell: below the first, tokens are too small to tell apart or to tap. */
const [TINY, CLOSE] = [20, 34];
let restingUntil = 0;
let cells = new Map();
let lastActor;
let hasSeenFight = false;

for (const gesture of ["pointerdown", "wheel"]) {
  const rest = () => {
    restingUntil = Date.now() + REST_MS;
  };
  board.addEventListener(gesture, rest, { passive: true });
}

export function closeIn(spot) {
  if (cellPixels() >= TINY) return;
  zoom(CLOSE / cellPixels());
  centreOn(spot);
}

onUpdate(() => {
  const tokens = [...document.querySelectorAll("#tokens > g")];
  const mover = tokens.find((token) => cells.has(token.id) && cells.get(token.id) !== token.dataset.cell);
  const actor = document.getElementById(`token-${document.querySelector("#strip [aria-current]")?.dataset.of}`);
  const centre = mover ?? (actor !== lastActor && actor);
  if (actor && !hasSeenFight) closeIn(spotOf(actor));
  hasSeenFight = Boolean(actor) || (hasSeenFight && document.querySelector("#strip ol") !== null);
  [cells, lastActor] = [new Map(tokens.map((token) => [token.id, token.dataset.cell])), actor];
  const isWaiting = !isGm && actor && !actor.matches(".mine");
  if (!mayAct || isPast() || isWaiting) {
    if (centre && Date.now() >= restingUntil) keepInView(spotOf(centre));
  } else if (!isGm && mover?.matches(".mine")) keepInView(spotOf(mover), 3);
});

// For those who only watch, the map follows the action, and rests for a while when they move it themselves.

import { board, mayAct, onUpdate, spotOf } from "./board.js";
import { keepInView } from "./camera.js";

const REST_MS = 15_000;
let restingUntil = 0;
let cells = new Map();
let lastActor;

for (const gesture of ["pointerdown", "wheel"]) {
  const rest = () => {
    restingUntil = Date.now() + REST_MS;
  };
  board.addEventListener(gesture, rest, { passive: true });
}

onUpdate(() => {
  const tokens = [...document.querySelectorAll("#tokens > g")];
  const mover = tokens.find((token) => cells.has(token.id) && cells.get(token.id) !== token.dataset.cell);
  const actor = document.querySelector("#strip [aria-current]")?.dataset.of;
  const centre = mover ?? (actor !== lastActor && document.getElementById(`token-${actor}`));
  [cells, lastActor] = [new Map(tokens.map((token) => [token.id, token.dataset.cell])), actor];
  const isWatching = !mayAct || document.body.dataset.past !== undefined;
  if (!centre || !isWatching || Date.now() < restingUntil) return;
  keepInView(spotOf(centre));
});

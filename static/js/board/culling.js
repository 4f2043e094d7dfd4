// Zooming lays out and paints every token again, so on a crowded board those off screen are left out.

import { onUpdate, spotOf } from "./board.js";
import { cellsOnScreen } from "./camera.js";

const CROWD = 60;
/** In cells: room for the biggest token and its name. */
const SPARE = 5;
let pieces = [];

function cull() {
  const { left, top, right, bottom } = cellsOnScreen();
  const isOutside = (value, low, high) => value < low - SPARE || value > high + SPARE;
  for (const { element, column, row } of pieces)
    element.toggleAttribute("data-ui-away", isOutside(column, left, right) || isOutside(row, top, bottom));
}

onUpdate(() => {
  const tokens = [...document.querySelectorAll("#tokens > g")];
  if (tokens.length <= CROWD) for (const token of tokens) token.removeAttribute("data-ui-away");
  pieces = tokens.length > CROWD ? tokens.map((element) => ({ element, ...spotOf(element) })) : [];
  cull();
});
document.addEventListener("board:moved", cull);

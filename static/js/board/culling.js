// Zooming lays out and paints every token again, so a crowded board leaves out what can't be seen: tokens that are off
// screen, and figures that are too small to make out.

import { cornerOf, onUpdate } from "./board.js";
import { cellPixels, cellsOnScreen } from "./camera.js";
import { onCameraMove } from "./upkeep.js";

const CROWD = 24;
/** In cells: room for the biggest token and its name. */
const SPARE = 5;
/** Pixels to a cell. */
const LEAST_FOR_FIGURES = 11;
const layer = document.getElementById("tokens");
let pieces = [];
/** Counts the times that a token has come on screen or left it. */
export let cullings = 0;

export const isAway = (token) => token.getAttribute("data-ui-culled") === "whole";

function cull(most) {
  const { left, top, right, bottom } = cellsOnScreen();
  const onScreen = cellPixels() < LEAST_FOR_FIGURES ? "figure" : null;
  let changed = 0;
  for (const piece of pieces) {
    const { element, column, row } = piece;
    const isOutside = column < left - SPARE || column > right + SPARE || row < top - SPARE || row > bottom + SPARE;
    const culled = pieces.length <= CROWD ? null : isOutside ? "whole" : onScreen;
    if (culled === piece.culled) continue;
    if (culled === "whole" || piece.culled === "whole") cullings++;
    piece.culled = culled;
    if (culled) element.setAttribute("data-ui-culled", culled);
    else element.removeAttribute("data-ui-culled");
    if (++changed === most) break;
  }
  return changed;
}

onUpdate(() => {
  pieces = [];
  for (let element = layer.firstElementChild; element; element = element.nextElementSibling) {
    const { column, row } = cornerOf(element);
    pieces.push({ element, column, row, culled: element.getAttribute("data-ui-culled") });
  }
  cull(Infinity);
});
onCameraMove(cull);

// A huge map's art comes coarse. Sharp tiles are laid over it, only for what is on screen up close.

import { board, onUpdate } from "./board.js";
import { cellPixels } from "./camera.js";

const MOST_TILES = 24;
const layer = document.getElementById("sharp");
let timer;

function isOnScreen(tile, screen) {
  const box = tile.getBoundingClientRect();
  return box.right > screen.left && box.left < screen.right && box.bottom > screen.top && box.top < screen.bottom;
}

function sharpen() {
  const screen = board.getBoundingClientRect();
  const coarse = cellPixels() * devicePixelRatio > 24 ? [...document.querySelectorAll("#tiles [data-coarse]")] : [];
  const wanted = coarse.filter((tile) => isOnScreen(tile, screen));
  const have = new Map([...layer.children].map((copy) => [copy.dataset.of, copy]));
  const copyOf = (tile) => {
    const copy = tile.cloneNode();
    copy.removeAttribute("id");
    copy.dataset.of = tile.getAttribute("href");
    copy.setAttribute("href", `${copy.dataset.of}&sharp=1`);
    return copy;
  };
  const shown = wanted.length > MOST_TILES ? [] : wanted;
  if (shown.length || have.size)
    layer.replaceChildren(...shown.map((tile) => have.get(tile.getAttribute("href")) ?? copyOf(tile)));
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(sharpen, 120);
}

document.addEventListener("board:moved", soon);
onUpdate(soon);

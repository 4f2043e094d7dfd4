// Pan and zoom.

import { board, clamp, extent, isGm, onUpdate, spotAt, spotOf, UNIT } from "./board.js";

const COMFORTABLE = 44;
const RULER_GAP = 26;
const lens = document.getElementById("camera");
const rulers = document.getElementById("rulers");
const STRIPS = ["party", "counters", "strip"].map((id) => document.getElementById(id));
const overlays = [rulers, ...["aiming", "preview", "sketch"].map((id) => document.getElementById(id))];
/** `scale` is pixels to a cell; `x` and `y` are the screen position of the board's corner. */
const view = { x: 0, y: 0, scale: COMFORTABLE };
let size = board.getBoundingClientRect();
let margins = measureMargins();
let shownScene;
/** Where the map was before `uncover` slid it, and where that left it. */
let slid = {};

/** How much of the top and left the tool rail and the heading cover. */
function measureMargins() {
  const rail = document.getElementById("rail").getBoundingClientRect();
  if (!rail.width) return { top: 0, left: 0 };
  const strip = Math.max(...STRIPS.map((strip) => strip.getBoundingClientRect().bottom));
  const [top, left] = rail.width > rail.height ? [rail.bottom, 0] : [rail.top - 8, rail.right];
  return { top: Math.max(top, strip), left };
}

function apply() {
  const { columns, rows } = extent();
  const px = UNIT / view.scale;
  view.x = clamp(view.x, 80 - columns * view.scale, size.width - 80);
  view.y = clamp(view.y, 120 - rows * view.scale, size.height - 80);
  lens.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${1 / px})`);
  for (const overlay of overlays) overlay.style.setProperty("--px", px);
  rulers.style.setProperty("--top", `${Math.max(-12, margins.top + 12 - view.y) * px}px`);
  rulers.style.setProperty("--left", `${Math.max(-14, margins.left + 14 - view.x) * px}px`);
  const every = String([1, 2, 5, 10].find((cells) => cells * view.scale >= RULER_GAP) ?? 20);
  if (board.dataset.every !== every) board.dataset.every = every;
  board.toggleAttribute("data-far", view.scale < 26);
  board.toggleAttribute("data-distant", view.scale < 14);
  document.dispatchEvent(new Event("board:moved"));
}

export const spotUnder = ({ clientX, clientY }) =>
  spotAt((clientX - size.left - view.x) / view.scale, (clientY - size.top - view.y) / view.scale);

export const screenPoint = ({ x, y }) => [size.left + view.x + x * view.scale, size.top + view.y + y * view.scale];

export const cellPixels = () => view.scale;

export const cellsOnScreen = () => ({
  left: -view.x / view.scale,
  top: -view.y / view.scale,
  right: (size.width - view.x) / view.scale,
  bottom: (size.height - view.y) / view.scale,
});

export function pan(dx, dy) {
  view.x += dx;
  view.y += dy;
  apply();
}

export function zoom(factor, x = size.width / 2, y = size.height / 2) {
  const scale = clamp(view.scale * factor, 1.5, 260);
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
  apply();
}

export function centreOn({ x, y }) {
  view.x = (size.width + margins.left) / 2 - x * view.scale;
  view.y = (size.height + margins.top - 60) / 2 - y * view.scale;
  apply();
}

export function bringIntoView(spot) {
  const [x, y] = screenPoint(spot);
  if (x < margins.left + 30 || x > size.width - 30 || y < margins.top + 30 || y > size.height - 90) centreOn(spot);
}

/** Pans no further than it takes to show the spot with a few cells around it. */
export function keepInView({ x, y }, cells = 4) {
  const { columns, rows } = extent();
  const shift = (value, most, offset, from, to) => {
    const room = Math.min(cells, (to - from) / view.scale / 2);
    const [low, high] = [value - room, value + room].map((edge) => offset + clamp(edge, 0, most) * view.scale);
    return low < from ? from - low : Math.min(0, to - high);
  };
  pan(shift(x, columns, view.x, margins.left, size.width), shift(y, rows, view.y, margins.top, size.height - 60));
}

/** Slides the map up, if that is what it takes to show an element of it above a bar. */
export function uncover(element, bar) {
  const [wanted, cover] = [element, bar].map((one) => one.getBoundingClientRect());
  const overlap = wanted.bottom + 8 - cover.top;
  if (overlap <= 0 || wanted.right <= cover.left || wanted.left >= cover.right) return;
  const from = view.y === slid.to ? slid.from : view.y;
  pan(0, -overlap);
  slid = { from, to: view.y };
}

/** On a phone, what was uncovered now lies where the rolls are shown. A map that was moved since stays. */
export function slideBack() {
  if (view.y === slid.to && size.width < 600) pan(0, slid.from - slid.to);
  slid = {};
}

export function fit() {
  const { columns, rows } = extent();
  view.scale = Math.min((size.width - margins.left - 56) / columns, (size.height - margins.top - 110) / rows, 96);
  centreOn({ x: columns / 2, y: rows / 2 });
}

function frameNewScene() {
  fit();
  const ownToken = document.querySelector("#tokens .mine") ?? document.querySelector("#tokens .party");
  if (isGm || !ownToken || view.scale >= 28) return;
  view.scale = size.width < 600 ? 36 : COMFORTABLE;
  // A token near the edge is left off centre, so that the screen shows map and not the void beyond it.
  const within = (value, cells, pixels) => {
    const half = Math.min(cells, pixels / view.scale - 2) / 2;
    return clamp(value, half, cells - half);
  };
  const [{ x, y }, { columns, rows }] = [spotOf(ownToken), extent()];
  centreOn({ x: within(x, columns, size.width - margins.left), y: within(y, rows, size.height - margins.top - 60) });
}

const resizing = new ResizeObserver(() => {
  const before = size;
  size = board.getBoundingClientRect();
  margins = measureMargins();
  pan((size.width - before.width) / 2, (size.height - before.height) / 2);
});
for (const element of [board, document.getElementById("rail"), ...STRIPS]) resizing.observe(element);

onUpdate(() => {
  const { scene, columns, rows, lighting, painted } = document.getElementById("extent").dataset;
  if (board.dataset.lighting !== lighting || board.dataset.painted !== painted)
    Object.assign(board.dataset, { lighting, painted });
  const hasHero = !isGm && document.querySelector("#tokens .mine") !== null;
  const key = [scene, columns, rows, hasHero, document.body.hasAttribute("data-backdrop")].join();
  if (key !== shownScene) {
    margins = measureMargins();
    frameNewScene();
  }
  shownScene = key;
});

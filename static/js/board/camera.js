// Pan and zoom.

import { board, clamp, extent, isGm, onUpdate, spotAt, spotOf, UNIT } from "./board.js";
import { drawColumns, drawRows } from "./rulers.js";

const COMFORTABLE = 44;
/** Pixels to a cell: below the first, tokens are too small to tell apart or to tap. */
const [TINY, CLOSE, CLOSEST_FRAME] = [20, 34, 64];
const RULER_GAP = 26;
/** Pixels that the columns' letters and the rows' numbers take. */
const RULER_WIDTH = 22;
/** Pixels that the dock takes in a turn. A fight is framed clear of them, so that the map needn't move for it. */
const TURN_HEIGHT = 112;
const GLIDE_MS = 320;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const lens = document.getElementById("camera");
const STRIPS = ["party", "counters", "strip"].map((id) => document.getElementById(id));
const overlays = ["aiming", "preview", "sketch"].map((id) => document.getElementById(id));
/** `scale` is pixels to a cell; `x` and `y` are the screen position of the board's corner. */
const view = { x: 0, y: 0, scale: COMFORTABLE };
/** The view as it is drawn, which trails behind during a glide. */
const shown = { ...view };
/** The glide under way: { from, startedAt }. */
let glide = null;
let nextFrame = null;
let drawnScale;
let size = board.getBoundingClientRect();
let margins = measureMargins();
let dock = document.getElementById("dock").getBoundingClientRect();
/** The scale to come back to, after zooming out to show two things at once. */
let chosenScale = view.scale;
export let shownScene;
export let handMovedAt = -1;

/** How much of the top and left the tool rail and the heading cover. */
function measureMargins() {
  const rail = document.getElementById("rail").getBoundingClientRect();
  if (!rail.width) return { top: 0, left: 0 };
  const strip = Math.max(...STRIPS.map((strip) => strip.getBoundingClientRect().bottom));
  const [top, left] = rail.width > rail.height ? [rail.bottom, 0] : [rail.top - 8, rail.right];
  return { top: Math.max(top, strip), left };
}

function draw(isInMotion) {
  const [{ columns, rows }, { x, y, scale }] = [extent(), shown];
  const px = UNIT / scale;
  lens.setAttribute("transform", `translate(${x} ${y}) scale(${1 / px})`);
  if (scale !== drawnScale) for (const overlay of overlays) overlay.style.setProperty("--px", px);
  drawnScale = scale;
  const every = [1, 2, 5, 10].find((cells) => cells * scale >= RULER_GAP) ?? 20;
  const [top, left] = [Math.max(y - 12, margins.top + 12), Math.max(x - 14, margins.left + 14)];
  drawColumns({ cells: columns, offset: x, length: size.width, across: top }, scale, every);
  drawRows({ cells: rows, offset: y, length: size.height, across: left }, scale, every);
  if (board.dataset.every !== String(every)) board.dataset.every = every;
  board.toggleAttribute("data-distant", scale < 14);
  document.dispatchEvent(new CustomEvent("board:moved", { detail: { isInMotion } }));
}

function setGlide(value) {
  glide = value;
  board.toggleAttribute("data-gliding", value !== null);
}

function drawFrame(time) {
  nextFrame = null;
  const left = glide ? clamp(1 - (time - glide.startedAt) / GLIDE_MS, 0, 1) ** 3 : 0;
  for (const key in view) shown[key] = left ? view[key] + (glide.from[key] - view[key]) * left : view[key];
  if (left) nextFrame = requestAnimationFrame(drawFrame);
  else setGlide(null);
  draw(true);
}

function keepMapInReach() {
  const { columns, rows } = extent();
  view.x = clamp(view.x, 80 - columns * view.scale, size.width - 80);
  view.y = clamp(view.y, 120 - rows * view.scale, size.height - 80);
}

/** A glide that is under way takes the new view as its goal. */
function apply() {
  keepMapInReach();
  if (glide) return;
  Object.assign(shown, view);
  draw(false);
}

/** Two fingers move the view several times a frame, and it is drawn once. */
function applyGesture() {
  keepMapInReach();
  Object.assign(shown, view);
  nextFrame ??= requestAnimationFrame(drawFrame);
}

/** Whatever `move` does to the view, it gets there over a moment and not at once. */
export function glideThrough(move) {
  if (stillness.matches || document.hidden) return move();
  const [before, earlier] = [{ ...view }, glide];
  glide = { from: { ...shown }, startedAt: performance.now() };
  move();
  setGlide(Object.keys(view).some((key) => Math.abs(view[key] - before[key]) > 0.01) ? glide : earlier);
  if (glide) nextFrame ??= requestAnimationFrame(drawFrame);
  return undefined;
}

/** The map stays where it is drawn now, as under a finger. */
export function stopGliding() {
  if (glide) Object.assign(view, shown);
  setGlide(null);
}

/** Draws what a gesture has left for the next frame. */
export function endGesture() {
  if (nextFrame === null || glide) return;
  cancelAnimationFrame(nextFrame);
  drawFrame();
}

export const spotUnder = ({ clientX, clientY }) =>
  spotAt((clientX - size.left - shown.x) / shown.scale, (clientY - size.top - shown.y) / shown.scale);

const pointIn = (one, { x, y }) => [size.left + one.x + x * one.scale, size.top + one.y + y * one.scale];
export const screenPoint = (spot) => pointIn(shown, spot);

export const cellPixels = () => shown.scale;

export const cellsOnScreen = () => ({
  left: -shown.x / shown.scale,
  top: -shown.y / shown.scale,
  right: (size.width - shown.x) / shown.scale,
  bottom: (size.height - shown.y) / shown.scale,
});

function shift(dx, dy) {
  view.x += dx;
  view.y += dy;
}

function scaleAbout(scale, x, y) {
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
}

export function pan(dx, dy) {
  handMovedAt = performance.now();
  stopGliding();
  shift(dx, dy);
  applyGesture();
}

/** Without a point to zoom at, as by a key, it chooses no place, so the map goes on following the action. */
export function zoom(factor, x, y) {
  if (x !== undefined) handMovedAt = performance.now();
  stopGliding();
  chosenScale = clamp(view.scale * factor, 1.5, 260);
  scaleAbout(chosenScale, x ?? size.width / 2, y ?? size.height / 2);
  if (x === undefined) apply();
  else applyGesture();
}

function centreOn({ x, y }) {
  view.x = (size.width + margins.left) / 2 - x * view.scale;
  view.y = (size.height + margins.top - 60) / 2 - y * view.scale;
  apply();
}

/** Reads the layout. What runs on every message makes do with the last reading, which each resize renews. */
export function measure() {
  const before = size;
  size = board.getBoundingClientRect();
  margins = measureMargins();
  dock = document.getElementById("dock").getBoundingClientRect();
  view.x += (size.width - before.width) / 2;
  view.y += (size.height - before.height) / 2;
}

/** The part of the screen that nothing covers. */
function clearRoom() {
  const reserved = document.body.hasAttribute("data-fight") ? TURN_HEIGHT : 0;
  const isBeside = dock.width && dock.left > size.width / 3;
  const [left, top] = [margins.left + RULER_WIDTH, margins.top + RULER_WIDTH];
  const right = (isBeside ? dock.left : size.width) - 4;
  const bottom = (isBeside ? size.height : Math.min(dock.height ? dock.top : size.height, size.height - reserved)) - 4;
  return { left, top, right: Math.max(right, left + 40), bottom: Math.max(bottom, top + 40) };
}

// An area is a rectangle in cells, with the same four fields as the room.
const around = (areas) => ({
  left: Math.min(...areas.map((area) => area.left)),
  top: Math.min(...areas.map((area) => area.top)),
  right: Math.max(...areas.map((area) => area.right)),
  bottom: Math.max(...areas.map((area) => area.bottom)),
});
const middleOf = ({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

const scaleToFit = (area, room, spare) =>
  Math.min(
    (room.right - room.left) / (area.right - area.left + 2 * spare),
    (room.bottom - room.top) / (area.bottom - area.top + 2 * spare),
  );

function centreIn(room, { x, y }, scale) {
  const middle = middleOf(room);
  chosenScale = scale;
  Object.assign(view, { scale, x: middle.x - x * scale, y: middle.y - y * scale });
  apply();
}

export function bringIntoView(spot) {
  const [[x, y], room] = [pointIn(view, spot), clearRoom()];
  const isClear = x >= room.left + 8 && x <= room.right - 26 && y >= room.top + 8 && y <= room.bottom - 16;
  if (!isClear) centreIn(room, spot, view.scale);
}

/** Goes close enough to tell tokens apart, if the map is not that close already. */
export function closeIn(spot) {
  if (view.scale < TINY) centreIn(clearRoom(), spot, CLOSE);
}

/** Centres the spot, and stays there as if it had been done by hand. */
export function lookAt(spot) {
  handMovedAt = performance.now();
  centreIn(clearRoom(), spot, Math.max(chosenScale, CLOSE));
}

/** Pans, and zooms out, no further than it takes to show the areas. It leaves `cells` around them where it can. */
export function reveal(areas, cells) {
  if (!areas.length) return;
  const [area, room, { columns, rows }] = [around(areas), clearRoom(), extent()];
  const { x, y } = middleOf(area);
  scaleAbout(Math.min(chosenScale, scaleToFit(area, room, 0.3)), view.x + x * view.scale, view.y + y * view.scale);
  const needed = (near, far, most, offset) => {
    const spare = Math.min(cells, ((room[far] - room[near]) / view.scale - area[far] + area[near]) / 2);
    const [low, high] = [area[near] - spare, area[far] + spare].map(
      (edge) => offset + clamp(edge, 0, most) * view.scale,
    );
    return low < room[near] ? room[near] - low : Math.min(0, room[far] - high);
  };
  shift(needed("left", "right", columns, view.x), needed("top", "bottom", rows, view.y));
  apply();
}

/** A spot near the edge is left off centre, so that the screen shows map and not the void beyond it. */
function inwardFrom({ x, y }, width, height, scale) {
  const within = (value, cells, pixels) => {
    const half = clamp(pixels / scale - 2, 0, cells) / 2;
    return clamp(value, half, cells - half);
  };
  const { columns, rows } = extent();
  return { x: within(x, columns, width), y: within(y, rows, height) };
}

/** Fills the screen with the areas. If tokens would be too small for that, it shows the chief area's surroundings. */
export function frame(areas, chief) {
  measure();
  const [area, room] = [around(areas), clearRoom()];
  const scale = Math.min(CLOSEST_FRAME, scaleToFit(area, room, size.width < 700 ? 0.5 : 1.5));
  const chosen = scale < TINY ? CLOSE : scale;
  centreIn(room, inwardFrom(middleOf(area), room.right - room.left, room.bottom - room.top, chosen), chosen);
  if (scale < TINY) reveal([chief], 2);
}

/** Where a drawing on the map lies, as an area. */
export function areaOfDrawing(element) {
  const { x, y, width, height } = element.getBBox();
  return width || height
    ? { left: x / UNIT, top: y / UNIT, right: (x + width) / UNIT, bottom: (y + height) / UNIT }
    : null;
}

function fitWholeMap() {
  const { columns, rows } = extent();
  view.scale = Math.min((size.width - margins.left - 56) / columns, (size.height - margins.top - 110) / rows, 96);
  chosenScale = view.scale;
  centreOn({ x: columns / 2, y: rows / 2 });
}

export function fit() {
  handMovedAt = performance.now();
  fitWholeMap();
}

function frameNewScene() {
  fitWholeMap();
  const ownToken = document.querySelector("#tokens .mine") ?? document.querySelector("#tokens .party");
  if (isGm || !ownToken || view.scale >= 28) return;
  view.scale = size.width < 600 ? 36 : COMFORTABLE;
  chosenScale = view.scale;
  centreOn(inwardFrom(spotOf(ownToken), size.width - margins.left, size.height - margins.top - 60, view.scale));
}

const resizing = new ResizeObserver((entries) => {
  measure();
  if (entries.some(({ target }) => target.id !== "dock")) apply();
});
for (const element of [board, ...["rail", "dock"].map((id) => document.getElementById(id)), ...STRIPS])
  resizing.observe(element);

onUpdate(() => {
  const { scene, columns, rows, lighting, painted } = document.getElementById("extent").dataset;
  if (board.dataset.lighting !== lighting || board.dataset.painted !== painted)
    Object.assign(board.dataset, { lighting, painted });
  const hasHero = !isGm && document.querySelector("#tokens .mine") !== null;
  const key = [scene, columns, rows, hasHero, document.body.hasAttribute("data-backdrop")].join();
  if (key !== shownScene) {
    stopGliding();
    margins = measureMargins();
    frameNewScene();
  }
  shownScene = key;
});

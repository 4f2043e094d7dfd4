// Painting the floor, the shadows and the walls from what `app/render/ground/message.py` sends.

import { board } from "./board.js";
import { cornerAt, flipped, outlines, union } from "./corners.js";
import { smoothPath } from "./smoothing.js";

const CHUNK_UNITS = 4096;
/** Around any board. The outlines of the ground in view are holes in it. */
const EVERYWHERE = "M-512-512H131072V131072H-512z";
const [floor, remembered, gloom, wallLayer] = ["floor", "remembered", "gloom", "walls"].map((id) =>
  document.getElementById(id),
);
/** The corners of the floor, of the ground in view and of the gloom. */
let areas = [];
/** For each chunk, its path element and the strokes of its walls. */
const wallChunks = new Map();
let checksum = null;

/** Gives a function that reads the next signed Exp-Golomb code. */
function numbersIn(base64) {
  const bytes = atob(base64);
  let position = 0;
  const bit = () => (bytes.charCodeAt(position >> 3) >> (7 - (position++ & 7))) & 1;
  return () => {
    let zeros = 0;
    while (!bit()) if (++zeros > 52) throw new RangeError("The ground's message ends early");
    let code = 1;
    while (zeros--) code = 2 * code + bit();
    return code % 2 ? (1 - code) / 2 : code / 2;
  };
}

function readCorners(next) {
  const several = (length) => Array.from({ length }, next);
  const lengths = several(areas.length).map(several);
  let [left, top] = [0, 0];
  return lengths.map((ofArea) => {
    const corners = [];
    for (const length of ofArea) {
      left += next();
      top += next();
      let [x, y, dx, dy] = [left, top, 0, 0];
      for (let step = 0; step <= length; step++) {
        dx += next();
        dy += next();
        corners.push(cornerAt(x, y), cornerAt(x + dx, y));
        x += dx;
        y += dy;
      }
      corners.push(cornerAt(x, y), cornerAt(left, y));
    }
    return corners;
  });
}

function flipWalls(next) {
  const [count, factor] = [next(), next()];
  const touched = new Set();
  let [x, y] = [0, 0];
  for (let index = 0; index < count; index++) {
    x += factor * next();
    y += factor * next();
    const stroke = `M${x} ${y}l${factor * next()} ${factor * next()}`;
    const key = `${Math.floor(x / CHUNK_UNITS)} ${Math.floor(y / CHUNK_UNITS)}`;
    if (!wallChunks.has(key)) wallChunks.set(key, { path: newPath(wallLayer), strokes: new Set() });
    const chunk = wallChunks.get(key);
    if (!chunk.strokes.delete(stroke)) chunk.strokes.add(stroke);
    touched.add(chunk);
  }
  for (const { path, strokes } of touched) path.setAttribute("d", [...strokes].join(""));
}

function newPath(layer) {
  return layer.appendChild(document.createElementNS(layer.namespaceURI, "path"));
}

function paint(layer, path) {
  if (path) (layer.firstElementChild ?? newPath(layer)).setAttribute("d", path);
  else layer.replaceChildren();
}

/** A change that was made for some other ground is left out, and the whole view is asked for. */
function applyGround(text) {
  const [base, result, numbers] = text.split(" ");
  const isWhole = base === "-";
  if (isWhole && result === checksum) return;
  if (!isWhole && base !== checksum) {
    document.dispatchEvent(new Event("board:out-of-step"));
    return;
  }
  if (isWhole) {
    areas = [[], [], []];
    wallChunks.clear();
    for (const layer of [floor, remembered, gloom, wallLayer]) layer.replaceChildren();
  }
  const next = numbersIn(numbers);
  const isShaded = next() === 1;
  const changes = readCorners(next);
  const before = areas;
  const [inView, unlit] = [1, 2].map((index) => flipped(before[index], changes[index]));
  areas = [flipped(before[0].length ? union(before[0], inView) : [], changes[0]), inView, unlit];
  const differs = (index) =>
    areas[index].length !== before[index].length || areas[index].some((corner, at) => corner !== before[index][at]);
  if (differs(0)) paint(floor, smoothPath(outlines(areas[0])));
  if (differs(1) || isShaded !== remembered.hasChildNodes())
    paint(remembered, isShaded && EVERYWHERE + smoothPath(outlines(inView)));
  if (differs(2)) paint(gloom, smoothPath(outlines(unlit)));
  board.toggleAttribute("data-shaded", isShaded);
  flipWalls(next);
  checksum = result;
}

htmx.registerExtension("ground", {
  handle_swap(style, _target, fragment) {
    if (style !== "ground") return false;
    applyGround(fragment.textContent);
    return [];
  },
});

const first = document.getElementById("ground");
applyGround(first.textContent);
first.replaceChildren();

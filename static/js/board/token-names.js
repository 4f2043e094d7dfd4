// A name lies on its own token, and reaches only into empty cells beside it. Where it has no room it is shortened.

import { cornerOf, onUpdate, UNIT } from "./board.js";
import { cellPixels } from "./camera.js";
import { cullings, isAway } from "./culling.js";
import { placeTokens } from "./token-places.js";
import { onCameraMove } from "./upkeep.js";

/** The least pixels to a cell for each size of letter, in grid units. Further out there are no names. */
const LETTER_SIZES = [
  [96, 38],
  [68, 46],
  [48, 54],
  [36, 62],
  [26, 70],
];
const PLATE_HEIGHT = 1.16;
const PADDING = 10;
const TITLES = /^(sir|lady|lord|the|dr\.?|сэр|леди|лорд)$/i;
/** Measures without laying the board out. */
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();
const written = new WeakMap();
let letterSize;
let nodes = [];
let tokens = [];
let placedAt;
let unwritten = [];
let isHeld;

function widthOf(text) {
  if (!widths.has(text)) {
    ruler.font = "600 100px Inter, sans-serif";
    widths.set(text, ruler.measureText(text).width / 100);
  }
  return widths.get(text) * letterSize + 2 * PADDING;
}

/** A number is always kept, as it tells namesakes apart. */
function shortened(name, room) {
  if (widthOf(name) <= room) return name;
  const [, stem, number = ""] = name.match(/^(.*?)( \d+)?$/s);
  const words = stem.split(/\s+/);
  const letters = [...(words.find((word) => !TITLES.test(word)) ?? stem)];
  const cuts = letters.map((_, cut) => letters.slice(0, letters.length - cut).join("") + (cut ? "." : "") + number);
  return cuts.find((text) => widthOf(text) <= room) ?? (widthOf(number) <= room ? number.trim() : "");
}

function element(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function labelOf({ box, column, row, name }) {
  if (!letterSize || box.side < 1) return null;
  const lastRow = box.y + box.side - 1;
  const spare = (next, beyond) => (isHeld(next, lastRow) ? 0 : isHeld(beyond, lastRow) ? 0.5 : 0.75);
  const left = (box.x - column - spare(box.x - 1, box.x - 2)) * UNIT + 2;
  const right = (box.x - column + box.side + spare(box.x + box.side, box.x + box.side + 1)) * UNIT - 2;
  const text = shortened(name, right - left);
  const [width, height] = [widthOf(text), letterSize * PLATE_HEIGHT];
  const x = Math.max(left, Math.min(right - width, (box.x - column + box.side / 2) * UNIT - width / 2));
  return text ? { text, x, y: (lastRow + 1 - row) * UNIT - height, width, height } : null;
}

/** Tells whether anything had to change. */
function write({ node, box, column, row, size, name }, label) {
  const [body, full] = [node.querySelector(".body"), node.querySelector(".name")];
  const wanted = JSON.stringify([name, label, box.x - column, box.y - row, box.side, size]);
  const last = written.get(node);
  // A token that the server draws again loses what was added here.
  if (last?.wanted === wanted && last.body === body && last.added.every((one) => one.isConnected)) return false;
  // A morph may have made the short name's element into the full name's.
  for (const one of last?.added ?? []) if (one !== full) one.remove();
  const [x, y] = [box.x - column, box.y - row].map((cells) => (cells + box.side / 2) * UNIT);
  body.style.transform = box.side === size ? "" : `translate(${x}px, ${y}px) scale(${box.side})`;
  const added = label?.text === name ? [] : [element("title", {}, name)];
  if (label) {
    const { text, ...plate } = label;
    const shown = text === name ? full : element("text", { class: "short-name" }, text);
    shown.style.transform = `translate(${plate.x + plate.width / 2}px, ${plate.y + plate.height / 2}px)`;
    shown.style.fontSize = `${letterSize}px`;
    added.push(element("rect", { class: "plate", rx: plate.height / 3, ...plate }), ...(shown === full ? [] : [shown]));
  }
  full.before(...added);
  written.set(node, { wanted, body, added });
  return true;
}

/** Tokens that are off screen are passed over, so that an update costs no more for there being many. */
function placeShown() {
  tokens = nodes
    .filter((node) => !isAway(node))
    .map((node) => ({
      node,
      ...cornerOf(node),
      size: Number(node.getAttribute("data-size")),
      isDown: node.matches(".down, .last-seen"),
      name: node.querySelector(".name").textContent,
    }));
  isHeld = placeTokens(tokens);
  unwritten = [...tokens];
  placedAt = cullings;
}

function writeNames(most) {
  const size = LETTER_SIZES.find(([pixels]) => cellPixels() >= pixels)?.[1];
  if (placedAt !== cullings) placeShown();
  if (size !== letterSize) [letterSize, unwritten] = [size, [...tokens]];
  let changed = 0;
  while (changed < most && unwritten.length) {
    const token = unwritten.pop();
    if (write(token, labelOf(token))) changed++;
  }
  return changed;
}

function placeAll() {
  nodes = [...document.getElementById("last-seen").children, ...document.getElementById("tokens").children];
  placeShown();
  writeNames(Infinity);
}

onUpdate(placeAll);
onCameraMove(writeNames);
document.fonts.addEventListener("loadingdone", () => {
  widths.clear();
  placeAll();
});

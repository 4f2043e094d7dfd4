// Painting the floor, the shadows and the walls, which come as bits in a swap of their own.

import { board, onUpdate } from "./board.js";
import { GroundPaths } from "./ground-paths.js";

const carrier = document.getElementById("ground");
const wallLayer = document.getElementById("walls");
/** A path for each chunk, so that a new wall repaints little. */
const wallPaths = new Map();
const worker = new Worker(new URL("./ground-worker.js", import.meta.url), { type: "module" });
let checksum;
let unpainted = 0;

const newPath = (layer) => layer.appendChild(document.createElementNS(layer.namespaceURI, "path"));

function noteIfBlank() {
  const isDrawn = ["floor", "tiles"].some((id) => document.getElementById(id).firstElementChild);
  board.toggleAttribute("data-blank", !isDrawn);
}

/** In the order of their keys, which puts dim light's shade over the colours. */
function paintGlow(key, path) {
  const layer = document.getElementById("glows");
  const paths = [...layer.children];
  const element = paths.find((one) => one.dataset.key === key) ?? newPath(layer);
  if (!path) return element.remove();
  if (!element.dataset.key) {
    element.dataset.key = key;
    element.setAttribute("fill", key === "dim" ? "none" : key);
    paths.find((one) => one.dataset.key > key)?.before(element);
  }
  return element.setAttribute("d", path);
}

function paint({ isWhole, layers, walls, glows }) {
  if (isWhole) {
    for (const id of ["floor", "remembered", "gloom", "glows", "walls"]) document.getElementById(id).replaceChildren();
    wallPaths.clear();
  }
  for (const [id, path] of layers) {
    const layer = document.getElementById(id);
    if (path) (layer.firstElementChild ?? newPath(layer)).setAttribute("d", path);
    else layer.replaceChildren();
  }
  for (const [key, path] of glows) paintGlow(key, path);
  for (const [chunk, path] of walls) {
    if (!wallPaths.has(chunk)) wallPaths.set(chunk, newPath(wallLayer));
    wallPaths.get(chunk).setAttribute("d", path);
  }
  board.toggleAttribute("data-shaded", document.getElementById("remembered").hasChildNodes());
  noteIfBlank();
}

function countUnpainted(more) {
  unpainted += more;
  carrier.toggleAttribute("data-busy", unpainted > 0);
}

/** A change that was made for some other ground is left out, and the whole view is asked for. */
function receive(text) {
  const [base, result, ...numbers] = text.split(" ");
  const isWhole = base === "-";
  if (!isWhole && base !== checksum) document.dispatchEvent(new Event("board:out-of-step"));
  else if (!isWhole || result !== checksum) {
    checksum = result;
    countUnpainted(1);
    worker.postMessage({ isWhole, numbers });
  }
}

/** The page's own ground doesn't wait for the worker to load. */
function start() {
  const [, result, ...numbers] = carrier.textContent.split(" ");
  carrier.replaceChildren();
  checksum = result;
  worker.postMessage({ isWhole: true, numbers, isPainted: true });
  paint(new GroundPaths().change(...numbers));
}

worker.addEventListener("message", ({ data }) => {
  paint(data);
  countUnpainted(-1);
});

htmx.registerExtension("ground", {
  handle_swap(style, _target, fragment) {
    if (style !== "ground") return false;
    receive(fragment.textContent);
    return [];
  },
});

start();
onUpdate(noteIfBlank);

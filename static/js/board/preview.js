// What a gesture would do, as the server draws it; and the plain sketches that need no rules.

import { request, swap } from "../common/server.js";
import { nextTask, UNIT } from "./board.js";

const layer = document.getElementById("preview");
const sketchLayer = document.getElementById("sketch");
const readout = document.getElementById("readout");
let wanted = null;
let asking = false;

/** One request at a time, and always for whatever was asked last. */
async function ask() {
  asking = true;
  await nextTask();
  for (let asked = null; wanted && wanted !== asked; ) {
    asked = wanted;
    const response = await request(...JSON.parse(asked)).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (wanted) await swap(`<svg>${html}</svg>`, layer, "innerHTML strip:true settle:0");
    readout.textContent = layer.firstElementChild?.dataset.readout ?? "";
    readout.toggleAttribute("data-refused", layer.querySelector(".refused") !== null);
  }
  asking = false;
}

function want(...call) {
  const wish = JSON.stringify(call);
  if (wish === wanted) return;
  wanted = wish;
  if (!asking) ask();
}

export const previewCommand = (command) => want("/ui/preview", command);
export const previewMeasure = (from, to) => want(`/ui/measure?from=${from}&to=${to}`);

export function clearPreview() {
  wanted = null;
  layer.replaceChildren();
  sketchLayer.replaceChildren();
  readout.textContent = "";
}

/** A card brings its picture for the map in a template. */
export function showCardPicture(html, onto) {
  const drawn = new DOMParser().parseFromString(`<body>${html}`, "text/html").querySelector("template");
  onto.replaceChildren(...(drawn?.content.firstElementChild?.children ?? []));
}

/** Each shape is a tag and its attributes. */
export function sketch(...shapes) {
  sketchLayer.replaceChildren(
    ...shapes.map(([tag, attributes]) => {
      const element = document.createElementNS(sketchLayer.namespaceURI, tag);
      for (const entry of Object.entries(attributes)) element.setAttribute(...entry);
      return element;
    }),
  );
}

export function boxBetween(one, other) {
  const [x, y] = [Math.min(one.x, other.x) * UNIT, Math.min(one.y, other.y) * UNIT];
  return ["rect", { x, y, width: Math.abs(one.x - other.x) * UNIT, height: Math.abs(one.y - other.y) * UNIT }];
}

document.addEventListener("board:updated", () => wanted && !asking && ask());

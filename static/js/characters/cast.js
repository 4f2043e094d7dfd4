// The GM's cast: searching it, and putting a character on the map with a tap or a drag.

import { board, onUpdate } from "../board/board.js";
import { shownScene, spotUnder } from "../board/camera.js";
import { select } from "../board/selection.js";
import { options, useTool } from "../board/toolbox.js";
import { send } from "../common/server.js";

const SLOP = 6;
const [search, count, hidden] = ["search", "count", "hidden"].map((name) => document.getElementById(`cast-${name}`));
const plain = (text) => text.toLowerCase().replaceAll("ё", "е");

function filter() {
  const words = plain(search.value).split(/[\s,]+/);
  for (const entry of document.querySelectorAll("#cast > li")) {
    const known = plain(entry.dataset.words);
    entry.hidden = !words.every((word) => known.includes(word));
  }
}

/** Tells whether the next tap may well be meant for another copy. */
async function place(character, cell) {
  const ofCast = document.getElementById(`cast-${character}`) && { count: count.value || 1, hidden: hidden.checked };
  const result = await send({ type: "place_character", character, cell, ...ofCast });
  if (!result) return true;
  select("token", result.tokens);
  if (ofCast) count.value = 1;
  return result.tokens.length === 1 && result.tokens[0] !== character;
}

export const castTools = {
  character: {
    async tap({ cell }) {
      if (!(await place(options().character, cell))) useTool("select");
    },
  },
};

/** With a mouse or pen only, as a finger scrolls the list. */
function drag(press) {
  const entry = press.target.closest("[data-character]");
  if (!entry || press.button || press.pointerType === "touch") return;
  const ghost = entry.querySelector(".portrait").cloneNode(true);
  ghost.classList.add("dragged-character");
  const dragging = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { signal: dragging.signal });
  const stop = () => {
    ghost.remove();
    dragging.abort();
  };
  listen("dragstart", (event) => event.preventDefault());
  listen("pointermove", ({ clientX, clientY }) => {
    if (Math.hypot(clientX - press.clientX, clientY - press.clientY) > SLOP) document.body.append(ghost);
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  });
  listen("pointerup", (event) => {
    if (ghost.isConnected && board.contains(event.target)) place(entry.dataset.character, spotUnder(event).cell);
    stop();
  });
  listen("pointercancel", stop);
  listen("keydown", ({ key }) => key === "Escape" && stop());
}

let wasFighting;
let lastScene;
/** Or the GM's first tap of a fight, or on another map, would place one more monster. */
function stopPlacing() {
  const isFighting = document.querySelector("#strip ol") !== null;
  const hasMovedOn = (isFighting && !wasFighting) || shownScene !== lastScene;
  if (hasMovedOn && board.dataset.tool === "character") useTool("select");
  [wasFighting, lastScene] = [isFighting, shownScene];
}

if (search) {
  onUpdate(stopPlacing);
  search.addEventListener("input", filter);
  onUpdate(filter);
  document.getElementById("tab-tokens").addEventListener("pointerdown", drag);
}

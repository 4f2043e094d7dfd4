// A scene without a map: tapping a portrait to speak, and bringing in the cast with a tap or a drag.

import { isGm, onUpdate } from "../board/board.js";
import { useTool } from "../board/toolbox.js";
import { send } from "../common/server.js";
import { lowerSheet } from "./panel.js";

const speak = document.getElementById("speak");
const hasBackdrop = () => document.querySelector("#backdrop .scenery") !== null;

function markSpeaker() {
  for (const button of document.querySelectorAll("[data-speak-as]"))
    button.setAttribute("aria-pressed", button.dataset.speakAs === speak?.elements.speaker.value);
}

function speakAs(character) {
  const { speaker, text } = speak.elements;
  speaker.value = speaker.value === character ? "" : character;
  speaker.dispatchEvent(new Event("change", { bubbles: true }));
  lowerSheet();
  text.focus();
}

/** What would be put on a cell, were there a map to point at. */
function commandFor({ tool, character, set }) {
  if (tool === "character") return character && { type: "set_present", character };
  return tool === "arrive" && set === "tokens=" && { type: "bring_players" };
}

document.addEventListener(
  "click",
  (event) => {
    const data = event.target.closest("button")?.dataset;
    if (!data || !speak || !hasBackdrop()) return;
    if (data.speakAs) speakAs(data.speakAs);
    const command = commandFor(data);
    if (!command) return;
    event.stopPropagation();
    lowerSheet();
    send(command);
  },
  { capture: true },
);

let dragged;
document.addEventListener("pointerdown", ({ target }) => {
  dragged = target.closest("[data-character]")?.dataset.character;
});
document.getElementById("map-area").addEventListener("pointerup", () => {
  if (dragged && hasBackdrop()) send({ type: "set_present", character: dragged });
  dragged = undefined;
});

function closeMenus() {
  for (const menu of document.querySelectorAll("#talk details[open]")) menu.open = false;
}

document.getElementById("backdrop").addEventListener("pointerdown", closeMenus);
speak?.addEventListener("focusin", closeMenus);
speak?.addEventListener("change", markSpeaker);

// Before the other listeners, as the camera measures the controls that this shows and hides.
document.addEventListener("board:updated", () => document.body.toggleAttribute("data-backdrop", hasBackdrop()), true);

let latestLine;
/** In a row that is wider than the screen. The GM's stays put, as it holds buttons. */
function showLatestSpeaker() {
  const [line, face] = [".speech > :last-child", ".present > [aria-current]"].map((one) => document.querySelector(one));
  if (face && !isGm && line.id !== latestLine) face.scrollIntoView({ block: "nearest", inline: "nearest" });
  latestLine = line?.id;
}

const countPresent = () => document.querySelectorAll(".present > li").length;
let [wasShown, werePresent] = [hasBackdrop(), countPresent()];
onUpdate(() => {
  const isShown = hasBackdrop();
  if (isShown && !wasShown) {
    useTool("select");
    document.getElementById("new-picture-scene")?.removeAttribute("open");
  }
  if (countPresent() > werePresent) closeMenus();
  [wasShown, werePresent] = [isShown, countPresent()];
  markSpeaker();
  showLatestSpeaker();
});

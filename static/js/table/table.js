// A table's page. The scripts own gestures and painting only: every rule and all that is drawn come from the server.

import "../common/page.js";
import "../common/attribute-swap.js";
import "../board/ground.js";
// Before the camera, which measures what the rail has placed.
import "./rail.js";
import "../board/keys.js";
import "../board/sharp-tiles.js";
import "../board/token-names.js";
import "../board/culling.js";
import "../board/figure-picker.js";
import "../combat/all-attack.js";
import "../combat/fight.js";
import "../combat/ticker.js";
import "../characters/party.js";
import "../characters/builder.js";
import "../characters/sheet.js";
import "./backdrop.js";
import "../requests/asking.js";
import "./posting.js";
import "../common/away.js";
import "./timeline.js";
import "./hints.js";
import { board, cornerOf, spotAt } from "../board/board.js";
import { bringIntoView, cellPixels, closeIn, fit, screenPoint, spotUnder } from "../board/camera.js";
import { addWaypoint, dropPlan, go } from "../board/moving.js";
import { select, selectedIds, toggleToken } from "../board/selection.js";
import { addTools, useTool } from "../board/toolbox.js";
import { aimingTools } from "../board/tools/aiming.js";
import { editorTools } from "../board/tools/editor.js";
import { placingTools } from "../board/tools/placing.js";
import { pointingTools } from "../board/tools/pointing.js";
import { propTools } from "../board/tools/props.js";
import { selectTools } from "../board/tools/select.js";
import { castTools } from "../characters/cast.js";
import { dropTarget } from "../combat/target.js";
import { keepOnMap } from "./effects.js";
import { lowerSheet, openTab } from "./panel.js";

const actions = {
  fit,
  go: () => go(),
  waypoint: addWaypoint,
  cancel: dropPlan,
  "drop-target": dropTarget,
  sheet: () => openTab("sheet"),
  "end-fight": () => openTab("fight"),
  deselect: () => select(),
  unfold: () => document.getElementById("bar").toggleAttribute("data-unfolded"),
  help: () => document.getElementById("help").showModal(),
  "new-scene": () => document.getElementById("new-scene").showModal(),
  "show-map"() {
    lowerSheet();
    // Once the camera has been told of the room that the sheet left.
    requestAnimationFrame(() => setTimeout(fit));
  },
  "add-player"() {
    openTab("table");
    document.querySelector("#add-seat [name=name]").focus();
  },
};

/** A token that is off screen may not be drawn, and so has no box to measure. */
function middleOf(element) {
  if (element.matches("#tokens > g")) {
    const [{ column, row }, half] = [cornerOf(element), element.dataset.size / 2];
    return spotAt(column + half, row + half);
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  return spotUnder({ clientX: x + width / 2, clientY: y + height / 2 });
}

/** From a list in the panel. */
function pick(kind, id, adding) {
  if (id.includes(",")) return select(kind, id.split(","));
  if (adding && kind === "token") return toggleToken(id);
  lowerSheet();
  const spot = middleOf(document.getElementById(`${kind}-${id}`));
  bringIntoView(spot);
  closeIn(spot);
  board.focus();
  return select(kind, [id]);
}

function closeMenus() {
  for (const menu of document.querySelectorAll("#dock details[open]")) menu.open = false;
}

/** The bar of a wall or a pin would outstay its tool, and Delete would still remove it. Tokens serve many tools. */
function pickUpTool(tool, setting) {
  const kept = selectedIds("token").length || selectedIds(tool === "walls" ? "wall" : tool).length;
  if (!kept && tool !== "select") select();
  closeMenus();
  lowerSheet();
  useTool(tool, setting);
  board.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { action, tool, set, pick: picked } = button?.dataset ?? {};
  if (action) actions[action]();
  if (picked) pick(...picked.split(":"), event.shiftKey && document.body.dataset.role === "gm");
  if (tool) {
    button.closest("dialog")?.close();
    pickUpTool(tool, set);
  }
});

board.addEventListener("pointerdown", closeMenus);

keepOnMap(() => [...screenPoint({ x: 0, y: 0 }), cellPixels()]);
addTools({
  ...selectTools,
  ...aimingTools,
  ...pointingTools,
  ...placingTools,
  ...castTools,
  ...editorTools,
  ...propTools,
});
useTool("select");

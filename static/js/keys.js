// The keyboard. Keys are known by their place, so they work in a Russian layout too.

import { board, cellSpot, extent, mayAct, spotOf, UNIT } from "./board.js";
import { bringIntoView, fit, screenPoint, zoom } from "./camera.js";
import { addWaypoint, go, plannedGoal, planTo, step } from "./moving.js";
import { openTab } from "./panel.js";
import { cancelDrag } from "./pointer.js";
import { clearPreview } from "./preview.js";
import { hero, select, selectedIds, selectedTokens } from "./selection.js";
import { dropTarget, hasTarget } from "./target.js";
import { currentTool, useTool } from "./toolbox.js";
import { openTyped } from "./typed.js";

const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
  Numpad4: [-1, 0],
  Numpad6: [1, 0],
  Numpad8: [0, -1],
  Numpad2: [0, 1],
  Numpad7: [-1, -1],
  Numpad9: [1, -1],
  Numpad1: [-1, 1],
  Numpad3: [1, 1],
};
const cursorBox = document.getElementById("cursor");
let cursor = null;

const press = (shortcut) => document.querySelector(`[data-shortcut="${shortcut}"]:not([inert] *)`)?.click();
const underCursor = () => ({ target: document.elementFromPoint(...screenPoint(cursor)) ?? board });

function moveCursor(dx, dy) {
  const [token] = selectedTokens();
  const middle = cellSpot(Math.floor(extent().columns / 2), Math.floor(extent().rows / 2));
  const from = board.hasAttribute("data-cursor") ? cursor : token ? spotOf(token) : (cursor ?? middle);
  const { column, row } = cellSpot(from.column + dx, from.row + dy);
  cursor = cellSpot(column, row);
  cursorBox.setAttribute("transform", `translate(${column * UNIT} ${row * UNIT})`);
  board.toggleAttribute("data-cursor", true);
  bringIntoView(cursor);
  currentTool().hover?.(cursor, underCursor());
}

function arrow([dx, dy], shift) {
  const token = mayAct && board.dataset.tool === "select" && hero();
  board.focus();
  if (!token) return moveCursor(dx, dy);
  board.removeAttribute("data-cursor");
  if (!shift && !plannedGoal()) return step(token, dx, dy);
  const from = plannedGoal() ?? spotOf(token);
  planTo(token, cellSpot(from.column + dx, from.row + dy));
  return bringIntoView(plannedGoal());
}

function cycle(by) {
  const own = [...document.querySelectorAll("#tokens .mine")];
  const tokens = own.length ? own : [...document.querySelectorAll("#tokens > g")];
  const token = tokens.at((tokens.indexOf(selectedTokens()[0]) + by) % tokens.length);
  if (!token) return;
  select("token", [token.dataset.token]);
  bringIntoView(spotOf(token));
}

function backOut() {
  const menu = document.querySelector("#dock details[open]");
  const wasBusy = cancelDrag() || dropTarget() || currentTool().cancel?.();
  clearPreview();
  if (menu) menu.open = false;
  else if (wasBusy) return;
  else if (board.dataset.tool !== "select") useTool("select");
  else select();
}

const PLAIN = {
  Escape: backOut,
  BracketLeft: () => cycle(selectedIds("token").length ? -1 : 0),
  BracketRight: () => cycle(1),
  Equal: () => zoom(1.25),
  NumpadAdd: () => zoom(1.25),
  Minus: () => zoom(0.8),
  NumpadSubtract: () => zoom(0.8),
  Digit0: fit,
  Delete: () => press("remove"),
  Backspace: () => press("remove"),
  Slash: openTyped,
  KeyH: () => press("hide"),
  KeyE: () => press("end-turn"),
  KeyO: () => press("door"),
  KeyM: () => document.getElementById("move-to")?.focus(),
  KeyC() {
    openTab("chat");
    document.querySelector("#say [name=text]").focus();
  },
};
/** These belong to a focused button, if there is one. */
const ON_BOARD = {
  Space: addWaypoint,
  Enter() {
    if (plannedGoal()) return go();
    if (hasTarget()) return press("roll");
    return board.hasAttribute("data-cursor") && currentTool().tap?.(cursor, underCursor());
  },
};

function actionFor({ code, key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) {
    const shortcut = { KeyZ: shiftKey ? "redo" : "undo", KeyY: "redo", KeyD: "duplicate" }[code];
    return shortcut && (() => press(shortcut));
  }
  if (altKey) return undefined;
  if (key === "?") return () => document.getElementById("help").showModal();
  if (DIRECTIONS[code])
    return !target.matches("[type=radio], #log-window") && (() => arrow(DIRECTIONS[code], shiftKey));
  const tool = document.querySelector(`#rail [data-key="${code.replace("Key", "")}"]`);
  if (tool) return () => tool.click();
  return PLAIN[code] ?? ((target === board || target === document.body) && ON_BOARD[code.replace("Numpad", "")]);
}

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select")) {
    if (event.code === "Escape") board.focus();
    return;
  }
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

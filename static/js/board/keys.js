// The keyboard.

import { dropTarget, hasTarget } from "../combat/target.js";
import { openTab } from "../table/panel.js";
import { closeMoreTools } from "../table/rail.js";
import { openTyped } from "../turn_text/typed.js";
import { board, cellSpot, extent, mayAct, spotOf, UNIT } from "./board.js";
import { bringIntoView, fit, screenPoint, zoom } from "./camera.js";
import { addWaypoint, go, plannedGoal, planTo, step } from "./moving.js";
import { cancelDrag } from "./pointer.js";
import { clearPreview } from "./preview.js";
import { barShown, select, selectedIds, selectedOwnToken, selectedTokens } from "./selection.js";
import { currentTool, useTool } from "./toolbox.js";
import { nudgeProp } from "./tools/props.js";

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
const SIGNS_BY_PLACE = { BracketLeft: "[", BracketRight: "]", Equal: "=", Minus: "-", Digit0: "0", Slash: "/" };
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
  const token = mayAct && board.dataset.tool === "select" && selectedOwnToken();
  board.focus();
  if (!token) return nudgeProp(dx, dy, shift) || moveCursor(dx, dy);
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
  if (closeMoreTools()) return;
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
  "[": () => cycle(selectedIds("token").length ? -1 : 0),
  "]": () => cycle(1),
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  0: fit,
  Delete: () => press("remove"),
  Backspace: () => press("remove"),
  "/": openTyped,
  "?": () => document.getElementById("help").showModal(),
  X: () => mayAct && useTool("target"),
  H: () => press("hide"),
  E: () => press("end-turn"),
  K: () => press("stairs"),
  O: () => press("door"),
  M: () => barShown().then(() => document.getElementById("move-to")?.focus()),
  C() {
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

/**
 * A key is what it types, wherever QWERTZ or AZERTY puts it. One that types nothing we know, as in a Russian layout,
 * is what a US keyboard has in its place.
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (key in PLAIN) return key;
  // AZERTY has a comma in the place of M, and an M elsewhere.
  if (code.startsWith("Key")) return /^[ -~]$/.test(key) ? key : code.slice(3);
  return SIGNS_BY_PLACE[code];
}

function actionFor(event) {
  const { code, key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
  // European layouts type brackets with AltGr, which Windows reports as Ctrl+Alt and macOS as Alt.
  if (altKey) return !metaKey && ["[", "]"].includes(key) && PLAIN[key];
  const name = nameOf(event);
  if (ctrlKey || metaKey) {
    const shortcut = { Z: shiftKey ? "redo" : "undo", Y: "redo", D: "duplicate" }[name];
    return shortcut && (() => press(shortcut));
  }
  if (DIRECTIONS[code])
    return !target.matches("[type=radio], #log-window") && (() => arrow(DIRECTIONS[code], shiftKey));
  const tool = [...document.querySelectorAll("#rail [data-key]")].find(({ dataset }) => dataset.key === name);
  if (tool) return () => tool.click();
  return PLAIN[name] ?? ((target === board || target === document.body) && ON_BOARD[code.replace("Numpad", "")]);
}

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select")) {
    if (event.key === "Escape") board.focus();
    return;
  }
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

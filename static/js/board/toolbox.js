// Which tool is in hand, and its options.
//
// A tool may have hover(spot, how), tap(spot, how), leave(), cancel(), and grab(spot, how),
// which returns { move, drop, cancel } to take a drag or nothing to let it pan the map.

import { board } from "./board.js";
import { clearPreview } from "./preview.js";

const tools = {};
const formOf = (name) => document.querySelector(`[data-options="${name}"]`);

export const addTools = (more) => Object.assign(tools, more);
export const currentTool = () => tools[board.dataset.tool];

export function options() {
  const fields = [...formOf(board.dataset.tool).elements].filter(
    (field) => field.name && (field.type !== "radio" || field.checked),
  );
  return Object.fromEntries(
    fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]),
  );
}

function showRelevantFields() {
  for (const field of formOf(board.dataset.tool)?.querySelectorAll("[data-when]") ?? []) {
    const [name, value] = field.dataset.when.split("=");
    field.hidden = options()[name] !== value;
  }
}

/** `setting` is one option to set, as name=value. */
export function useTool(name, setting) {
  currentTool()?.cancel?.();
  clearPreview();
  board.dataset.tool = name;
  for (const button of document.querySelectorAll("#rail [data-tool]"))
    button.ariaPressed = button.dataset.tool === name;
  for (const form of document.querySelectorAll("[data-options]")) form.hidden = form.dataset.options !== name;
  if (setting) {
    const [option, value] = setting.split("=");
    const field = formOf(name).elements[option];
    field.value = value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  showRelevantFields();
}

for (const form of document.querySelectorAll("[data-options]")) {
  form.addEventListener("change", ({ target }) => {
    currentTool().cancel?.();
    currentTool().changed?.(target);
    clearPreview();
    showRelevantFields();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    currentTool().submit?.();
  });
}

// The GM's form for asking: its shortcuts, and its closing once the request is on the table.

import { onUpdate } from "../board/board.js";
import { lowerSheet } from "../table/panel.js";

let known = new Set();
let isSent = false;

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".ask-form button[type=button]");
  if (!button) return;
  const { tick, needed, rounds } = button.dataset;
  if (needed) {
    button.form.elements.needed.value = needed;
    button.form.elements.rounds.value = rounds;
  }
  if (!tick) return;
  for (const box of button.closest("fieldset").querySelectorAll("input"))
    box.checked = tick === "all" && (box.checked || !box.closest("details"));
});

// In a chase, nobody is on both sides.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("#ask-chase [type=checkbox]:checked")) return;
  for (const box of target.form.querySelectorAll("[type=checkbox]"))
    if (box !== target && box.value === target.value) box.checked = false;
});

document.addEventListener(
  "submit",
  ({ target }) => {
    isSent ||= target.matches(".ask-form");
  },
  true,
);

onUpdate(() => {
  const cards = [...document.querySelectorAll("#requests .request")];
  const fresh = cards.find((card) => !known.has(card.id));
  known = new Set(cards.map((card) => card.id));
  if (!fresh) return;
  for (const menu of document.querySelectorAll("#bar details[open]")) menu.open = false;
  fresh.scrollIntoView({ block: "nearest" });
  if (!isSent) return;
  isSent = false;
  document.querySelector(".ask-form")?.closest("dialog").close();
  lowerSheet();
});

const dock = document.getElementById("dock");

function noteDockButton() {
  const isCovered =
    !document.body.hasAttribute("data-backdrop") && dock.querySelector("#bar > .bar, .prompt, #typed:not([hidden])");
  const isShown = !isCovered && dock.querySelector("#requests > .ask") !== null;
  document.getElementById("panel").toggleAttribute("data-asks-from-dock", isShown);
}

new MutationObserver(noteDockButton).observe(dock, { subtree: true, childList: true, attributeFilter: ["hidden"] });
onUpdate(noteDockButton);

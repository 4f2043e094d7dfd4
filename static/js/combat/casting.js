// Opening the card for a power, and aiming it by tapping the map.

import { select } from "../board/selection.js";
import { lowerSheet } from "../table/panel.js";
import { aimAt, changeAim, dropTarget } from "./target.js";

/** False if no power is being aimed. A teleport keeps its traveller when a place is tapped. */
export function aimPower(token, point) {
  const card = document.getElementById("casting-card");
  if (!card) return false;
  const traveller = card.hasAttribute("data-sends-somewhere");
  const at = token ? (traveller ? card.elements.at.value : "") : point.join();
  changeAim({ at, target: token?.dataset.token ?? (traveller ? card.elements.target.value : "") });
  return true;
}

document.addEventListener("click", ({ target }) => {
  const { caster, power } = target.closest("[data-power]")?.dataset ?? {};
  if (!power) return;
  select("token", [caster]);
  dropTarget();
  lowerSheet();
  aimAt(caster, { how: `power:${power}` });
});

// The columns' letters and the rows' numbers. Only those on screen exist, and a zoom restyles none of them.

import { columnName } from "./board.js";

function ruler(selector, nameOf, axis) {
  const group = document.querySelector(`#rulers ${selector}`);
  const labels = new Map();
  let placedAt;
  /** The cells start at `offset` on a screen of `length` pixels, and the ruler lies `across` from its edge. */
  return ({ cells, offset, length, across }, scale, every) => {
    const first = Math.max(0, Math.floor(-offset / scale / every) * every);
    const end = Math.min(cells, (length - offset) / scale);
    for (const [cell, label] of labels) {
      if (cell >= first && cell < end && cell % every === 0) continue;
      label.remove();
      labels.delete(cell);
    }
    for (let cell = first, before = null; cell < end; cell += every) {
      if (!labels.has(cell)) {
        const label = document.createElementNS(group.namespaceURI, "text");
        label.textContent = nameOf(cell);
        group.insertBefore(label, before ? before.nextSibling : group.firstChild);
        labels.set(cell, label);
      }
      before = labels.get(cell);
      if (scale !== placedAt || !before.hasAttribute(axis)) before.setAttribute(axis, (cell + 0.5) * scale);
    }
    placedAt = scale;
    group.setAttribute("transform", axis === "x" ? `translate(${offset} ${across})` : `translate(${across} ${offset})`);
  };
}

export const drawColumns = ruler(".columns", columnName, "x");
export const drawRows = ruler(".rows", String, "y");

// The board's element, and places on it. A spot is a point in cells, with the cell that it lies in.

export const UNIT = 256;
export const board = document.getElementById("board");
export const isGm = document.body.dataset.role === "gm";
export const mayAct =
  document.body.dataset.role !== "spectator" && !document.body.matches("[data-preview], [data-replay]");

export function extent() {
  const { scene, columns, rows } = document.getElementById("extent").dataset;
  return { scene, columns: Number(columns), rows: Number(rows) };
}

export function columnName(column) {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export function spotAt(x, y) {
  const { columns, rows } = extent();
  const column = clamp(Math.floor(x), 0, columns - 1);
  const row = clamp(Math.floor(y), 0, rows - 1);
  return { x, y, column, row, cell: columnName(column) + row, point: [clamp(x, 0, columns), clamp(y, 0, rows)] };
}

export const cellSpot = (column, row) => spotAt(column + 0.5, row + 0.5);

/** The column and row of a token's top-left cell. Quicker than `spotOf`, for going through every token. */
export function cornerOf(element) {
  const place = element.getAttribute("transform").match(/-?[\d.]+/g);
  return { column: Math.floor(place[0] / UNIT), row: Math.floor(place[1] / UNIT) };
}

/** The top-left cell of a token. */
export function spotOf(element) {
  const { column, row } = cornerOf(element);
  return cellSpot(column, row);
}

export const translation = (x, y) => `translate(${x * UNIT}px, ${y * UNIT}px)`;

/** What follows awaiting this doesn't lengthen the frame or the update under way. */
export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Runs now, and after every message that changed the view. */
export function onUpdate(listener) {
  document.addEventListener("board:updated", listener);
  listener();
}

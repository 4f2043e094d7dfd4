// In a crowd, a name that would run into its neighbour or under a token waits for the pointer.

import { onUpdate, spotOf } from "./board.js";

/** About how many cells a letter takes. Measuring it would lay the whole board out on every update. */
const LETTER = 0.17;

function place(token) {
  const [{ column, row }, size] = [spotOf(token), Number(token.dataset.size)];
  const [middle, half] = [column + size / 2, (token.querySelector(".name").textContent.length * LETTER) / 2];
  return { token, column, row, size, nameRow: row + size, from: middle - half, to: middle + half };
}

onUpdate(() => {
  const places = [...document.querySelectorAll("#tokens > g")].map(place).sort((a, b) => a.from - b.from);
  const standing = new Map(places.map(({ row }) => [row, []]));
  for (const one of places) standing.get(one.row).push(one);
  const writtenUpTo = new Map();
  for (const { token, nameRow, from, to } of places) {
    const isCovered = standing
      .get(nameRow)
      ?.some(({ column, size }) => from < column + size - 0.2 && to > column + 0.2);
    const isCrowded = isCovered || from < writtenUpTo.get(nameRow);
    token.toggleAttribute("data-ui-crowded", isCrowded);
    if (!isCrowded) writtenUpTo.set(nameRow, to);
  }
});

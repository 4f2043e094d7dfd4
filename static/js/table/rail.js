// In a fight the page keeps to what play needs, and the other tools wait behind More.

import { onUpdate } from "../board/board.js";

const opener = document.getElementById("open-more-tools");
const isOpen = () => opener?.getAttribute("aria-expanded") === "true";

/** Whether they were open. */
export function closeMoreTools() {
  const wasOpen = isOpen();
  if (wasOpen) opener.setAttribute("aria-expanded", false);
  return wasOpen;
}

document.addEventListener("click", ({ target }) => {
  if (!closeMoreTools() && opener?.contains(target)) opener.setAttribute("aria-expanded", true);
});

onUpdate(() => document.body.toggleAttribute("data-fight", document.querySelector("#strip ol") !== null));

// On a phone the rail wraps, by the language and the width, and what hangs under it must know by how much.
const rail = document.getElementById("rail");
function tellHeight() {
  const height = `${rail.offsetHeight}px`;
  for (const id of ["messages", "toasts"]) document.getElementById(id).style.setProperty("--rail-height", height);
}
tellHeight();
new ResizeObserver(tellHeight).observe(rail);

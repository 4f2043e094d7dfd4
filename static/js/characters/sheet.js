// The sheet of the character asked for, of the selected token, or else of the player's own.

import { isGm, onUpdate } from "../board/board.js";
import { selectedIds } from "../board/selection.js";
import { latestFragment, swap } from "../common/server.js";
import { openTab } from "../table/panel.js";
import { onAdvancementOpened, sheetAddress } from "./choices.js";

const holder = document.getElementById("sheet");
const fetchSheet = latestFragment();
/** A character, who may have no token, whose sheet stays until a token is selected. */
let asked;

async function showSheet() {
  if (holder.closest("[hidden]")) return;
  const face = document.querySelector("#party .mine:not(.down)") ?? document.querySelector("#party .mine");
  const hero = face?.dataset.hero;
  const own = isGm ? null : (hero ?? document.querySelector("#tokens .mine")?.dataset.token);
  const html = await fetchSheet(sheetAddress(asked ?? selectedIds("token")[0] ?? own ?? ""));
  if (html) await swap(html, holder, "innerMorph");
}

export function openSheet(character) {
  asked = character;
  openTab("sheet");
}

document.addEventListener("click", ({ target }) => {
  const character = target.closest("[data-sheet]")?.dataset.sheet;
  if (character) openSheet(character);
});
document.addEventListener("board:selected", () => {
  if (selectedIds("token").length) asked = undefined;
});
onUpdate(showSheet);
onAdvancementOpened(showSheet);
for (const event of ["board:selected", "panel:opened"]) document.addEventListener(event, showSheet);

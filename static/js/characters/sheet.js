// The sheet of the selected token, or else of the player's own.

import { isGm, onUpdate } from "../board/board.js";
import { selectedIds } from "../board/selection.js";
import { latestFragment, swap } from "../common/server.js";

const holder = document.getElementById("sheet");
const fetchSheet = latestFragment();

async function showSheet() {
  if (holder.closest("[hidden]")) return;
  const own = isGm ? null : document.querySelector("#tokens .mine")?.dataset.token;
  const html = await fetchSheet(`/ui/sheet?of=${selectedIds("token")[0] ?? own ?? ""}`);
  if (html) await swap(html, holder, "innerMorph");
}

onUpdate(showSheet);
for (const event of ["board:selected", "panel:opened"]) document.addEventListener(event, showSheet);

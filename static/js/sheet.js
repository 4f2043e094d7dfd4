// The sheet of the selected token, or else of the player's own.

import { isGm, onUpdate } from "./board.js";
import { selectedIds } from "./selection.js";
import { request, swap } from "./server.js";

const holder = document.getElementById("sheet");
let latestRequest = 0;

async function showSheet() {
  if (holder.closest("[hidden]")) return;
  const own = isGm ? null : document.querySelector("#tokens .mine")?.dataset.token;
  const ticket = ++latestRequest;
  const response = await request(`/ui/sheet?of=${selectedIds("token")[0] ?? own ?? ""}`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (html && ticket === latestRequest) await swap(html, holder, "innerMorph");
}

onUpdate(showSheet);
for (const event of ["board:selected", "panel:opened"]) document.addEventListener(event, showSheet);

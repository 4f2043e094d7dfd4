// What is selected, and the bar for it.

import { latestFragment, swap } from "../common/server.js";
import { isGm, onUpdate } from "./board.js";
import { sketch } from "./preview.js";

const bar = document.getElementById("bar");
const fetchBar = latestFragment();
let selection = { kind: null, ids: [] };
let hadHero = false;

const elementOf = (id) => document.getElementById(`${selection.kind}-${id}`);

export const selectedIds = (kind) => (selection.kind === kind ? selection.ids : []);
export const selectedTokens = () => selectedIds("token").map(elementOf).filter(Boolean);

/** The one selected token, if it is this seat's to move. */
export function selectedOwnToken() {
  const tokens = selectedTokens();
  return tokens.length === 1 && tokens[0].matches(".mine") ? tokens[0] : null;
}

function highlightSelected() {
  for (const element of document.querySelectorAll("[data-ui-selected]")) element.removeAttribute("data-ui-selected");
  for (const id of selection.ids) {
    for (const element of [elementOf(id), document.getElementById(`entry-${id}`)])
      element?.toggleAttribute("data-ui-selected", true);
  }
}

async function showBar(where = {}) {
  const { kind, ids } = selection;
  const html = await fetchBar(kind && `/ui/bar?${new URLSearchParams({ kind, ids, ...where })}`);
  if (html === null) return;
  const hadOutline = bar.querySelector("[data-outline]");
  if (html) await swap(html, bar, "innerMorph");
  else bar.replaceChildren();
  if (selection.kind === kind && selection.ids.join() === ids.join()) bar.inert = false;
  const outline = bar.querySelector("[data-outline]")?.dataset.outline;
  if (outline) {
    selection.ids = [bar.firstElementChild.dataset.about];
    sketch(["path", { class: "outline", d: outline }]);
  } else if (hadOutline) sketch();
}

export function select(kind = null, ids = [], where = {}) {
  // Until the new bar comes, the old one's buttons would act on what is no longer selected.
  if (kind !== selection.kind || ids.join() !== selection.ids.join()) bar.inert = true;
  selection = { kind, ids };
  highlightSelected();
  document.dispatchEvent(new CustomEvent("board:selected", { detail: selection }));
  return showBar(where);
}

export const selectWallAt = ({ point: [x, y] }) => select("wall", [], { x, y });

export function toggleToken(id) {
  const ids = selectedIds("token");
  select("token", ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

onUpdate(() => {
  // A player starts with their token in hand, so that keys and taps work at once.
  const own = isGm ? null : document.querySelector("#tokens .mine");
  if (own && !hadHero && !selection.kind) select("token", [own.dataset.token]);
  else if (selection.kind) {
    highlightSelected();
    showBar();
  }
  hadHero = Boolean(own);
});

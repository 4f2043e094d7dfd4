// What is selected, and the bar for it.

import { latestFragment, swap } from "../common/server.js";
import { isGm, nextTask, onUpdate } from "./board.js";
import { sketch } from "./preview.js";

const bar = document.getElementById("bar");
const fetchBar = latestFragment();
let selection = { kind: null, ids: [] };
let hadHero = false;
let highlighted = [];
let barComing = Promise.resolve();

const elementOf = (id) => document.getElementById(`${selection.kind}-${id}`);

export const selectedIds = (kind) => (selection.kind === kind ? selection.ids : []);
export const selectedTokens = () => selectedIds("token").map(elementOf).filter(Boolean);

/** The one selected token, if it is this seat's to move. */
export function selectedOwnToken() {
  const tokens = selectedTokens();
  return tokens.length === 1 && tokens[0].matches(".mine") ? tokens[0] : null;
}

function highlightSelected() {
  for (const element of highlighted) element.removeAttribute("data-ui-selected");
  highlighted = selection.ids.flatMap((id) => [elementOf(id), document.getElementById(`entry-${id}`)]).filter(Boolean);
  for (const element of highlighted) element.toggleAttribute("data-ui-selected", true);
}

/** A bar is too much for one frame of a drag on a slow phone, so it is built, styled and laid out in separate tasks. */
async function bringUpBar(html) {
  bar.style.contentVisibility = "hidden";
  await swap(html, bar, "innerMorph").catch(reportError);
  for (const force of [(content) => getComputedStyle(content).display, (content) => content.offsetHeight]) {
    await nextTask();
    force(bar.firstElementChild ?? bar);
  }
  bar.style.contentVisibility = "";
}

async function showBar(where = {}) {
  const { kind, ids } = selection;
  if (kind) await nextTask();
  if (kind !== selection.kind || ids.join() !== selection.ids.join()) return;
  const html = await fetchBar(kind && `/ui/bar?${new URLSearchParams({ kind, ids, ...where })}`);
  if (html === null) return;
  const hadOutline = bar.querySelector("[data-outline]");
  if (!html) bar.replaceChildren();
  else if (bar.firstElementChild) await swap(html, bar, "innerMorph");
  else await bringUpBar(html);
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
  barComing = showBar(where);
  return barComing;
}

/** Resolves once the bar for the latest selection is up. */
export const barShown = () => barComing;

export const selectWallAt = ({ point: [x, y] }) => select("wall", [], { x, y });

export function toggleToken(id) {
  const ids = selectedIds("token");
  select("token", ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

/** A fallen hero's player may have a new one. */
const ownToken = () => document.querySelector("#tokens .mine:not(.down)") ?? document.querySelector("#tokens .mine");

onUpdate(() => {
  // A player starts with their token in hand, so that keys and taps work at once.
  const own = isGm ? null : ownToken();
  if (own && !hadHero && !selection.kind) select("token", [own.dataset.token]);
  else if (selection.kind) {
    highlightSelected();
    showBar();
  }
  hadHero = Boolean(own);
});

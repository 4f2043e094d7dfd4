// The tabbed panel, which is a bottom sheet on phones.

import { isGm, onUpdate } from "../board/board.js";
import { unsentFields } from "../common/drafts.js";
import { openLarge } from "./handouts.js";

const panel = document.getElementById("panel");
const tabs = [...panel.querySelectorAll("[role=tab]")];
const logWindow = document.getElementById("log-window");
const isShown = (name) => document.getElementById(`tab-${name}`).offsetParent !== null;

function setOpen(isOpen) {
  panel.toggleAttribute("data-open", isOpen);
  document.body.toggleAttribute("data-panel-open", isOpen);
}

export function openTab(name) {
  for (const tab of tabs) {
    const chosen = tab.dataset.tab === name;
    tab.setAttribute("aria-selected", chosen);
    document.getElementById(tab.getAttribute("aria-controls")).hidden = !chosen;
    if (chosen) tab.removeAttribute("data-unread");
  }
  setOpen(true);
  document.body.dataset.lastTab = name;
  logWindow.scrollTop = logWindow.scrollHeight;
  document.dispatchEvent(new Event("panel:opened"));
}

export const lowerSheet = () => setOpen(false);

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    if (tab.ariaSelected === "true" && panel.hasAttribute("data-open")) lowerSheet();
    else openTab(tab.dataset.tab);
  });
}

// After a reload, a half-written text is in view again. A phone's sheet stays down, as it would cover a catch-up.
const unsentTab = unsentFields()
  .map((field) => field.closest("[role=tabpanel]"))
  .find(Boolean);
if (unsentTab) {
  for (const field of unsentFields()) field.closest("details.rare")?.toggleAttribute("open", true);
  openTab(unsentTab.id.replace("tab-", ""));
  lowerSheet();
}

/** Marks a tab when something is added to it out of view. */
function watch(name, selector, whenNew) {
  let known = null;
  onUpdate(() => {
    const ids = [...document.querySelectorAll(selector)].map((element) => element.id);
    const fresh = known ? ids.filter((id) => !known.has(id)) : [];
    known = new Set(ids);
    if (!fresh.length) return;
    if (!isShown(name)) document.getElementById(`open-${name}`).toggleAttribute("data-unread", true);
    whenNew(document.getElementById(fresh.at(-1)));
  });
}

watch("chat", "#log > li", (line) => {
  const below = logWindow.scrollHeight - logWindow.scrollTop - logWindow.clientHeight;
  if (below < line.offsetHeight + 240) logWindow.scrollTop = logWindow.scrollHeight;
});
watch("handouts", ".handout", (handout) => {
  handout.open = true;
  // The GM shows a handout to have it read now, but not at the cost of a half-typed message.
  const field = document.activeElement;
  if (field.matches("input, textarea") && (isGm || field.value)) return;
  if (isGm) openTab("handouts");
  else openLarge(handout);
});

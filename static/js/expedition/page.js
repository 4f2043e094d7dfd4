// The expedition's page. It is all forms and buttons, but for its tabs, the sheet and the GM's floor plan.

import "../common/page.js";
import "./editor.js";
import { onAdvancementOpened, sheetAddress } from "../characters/choices.js";
import { connect } from "../common/connection.js";
import { request, swap } from "../common/server.js";
import { keepDiceOver } from "../table/effects.js";

const tabs = [...document.querySelectorAll("#tabs [data-tab]")];
const sheetWindow = document.getElementById("sheet-window");
let shownSheet;
let latestRequest = 0;
let lastSituation;

function openTab(name) {
  if (!tabs.some((tab) => tab.dataset.tab === name)) return;
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.tab === name;
  document.body.dataset.open = name;
  document.getElementById("panes").scrollTo(0, 0);
  history.replaceState(null, "", `#${name}`);
}

async function showSheet() {
  const ticket = ++latestRequest;
  const response = await request(sheetAddress(shownSheet)).catch(() => null);
  const html = response?.ok && (await response.text());
  if (html && ticket === latestRequest) await swap(html, document.getElementById("sheet"), "innerMorph");
}

document.addEventListener("click", async ({ target }) => {
  openTab(target.closest("[data-tab]")?.dataset.tab);
  const character = target.closest("[data-sheet]")?.dataset.sheet;
  if (!character) return;
  shownSheet = character;
  await showSheet();
  sheetWindow.showModal();
});

/** The button that led to a new area or a fight may have been far down the page. */
function showWhatIsNew() {
  const place = document.querySelector("#here .whereabouts h2");
  const situation = `${place?.textContent} ${Boolean(document.querySelector("#here .strip"))}`;
  if (lastSituation && situation !== lastSituation && place?.offsetParent) {
    document.getElementById("panes").scrollTo(0, 0);
  }
  lastSituation = situation;
}

document.addEventListener("board:updated", () => {
  if (sheetWindow.open) showSheet();
  showWhatIsNew();
});

keepDiceOver(document.getElementById("panes"));
onAdvancementOpened(showSheet);
openTab(location.hash.slice(1));
connect();

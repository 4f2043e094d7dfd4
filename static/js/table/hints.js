// Hints for a first visit. Each goes for good, in this browser, once it is dismissed or its deed is done.

import { onUpdate } from "../board/board.js";

const STORED = "hints-done";
const find = (selector) => document.querySelector(selector);
const isInFight = () => find("#strip ol");
const ownCell = () => find("#tokens .mine")?.dataset.cell;
let firstCell;

const ATTACK = { isDue: () => find("#turn .mine [data-foe]"), isDone: () => find("#target-card") };
/** A hint is done when `isDone` holds, or when what `doneBy` selects is pressed. `about` selects what gets a ring. */
const HINTS = {
  "gm-attack": ATTACK,
  overrule: { isDue: () => isInFight(), about: "[data-shortcut=undo]", doneBy: "[data-shortcut=undo]" },
  invite: { isDue: () => !isInFight(), about: "#open-table", isDone: () => find("#dialog #link") },
  "start-fight": {
    isDue: () => find("#start-fight") && find("#tokens > g + g"),
    about: "#open-fight",
    isDone: isInFight,
  },
  attack: ATTACK,
  "end-turn": {
    isDue: () => find("#turn .mine [data-shortcut=end-turn]"),
    about: "[data-shortcut=end-turn]",
    doneBy: "[data-shortcut=end-turn]",
  },
  move: {
    isDue: () => ownCell() && (!isInFight() || find("#turn .mine")),
    isDone: () => ownCell() && ownCell() !== firstCell,
  },
  sheet: { isDue: ownCell, about: "#open-sheet", isDone: () => find("#tab-sheet:not([hidden])") },
};

/** A browser may refuse storage. Hints that could never be dismissed for good are not shown at all. */
function doneSoFar() {
  try {
    return localStorage.getItem(STORED)?.split(" ") ?? [];
  } catch {
    return Object.keys(HINTS);
  }
}

let notes = [...document.querySelectorAll("[data-hint]")];

function showNext(pressed) {
  if (!notes.length) return;
  firstCell ??= ownCell();
  const done = doneSoFar();
  for (const note of notes) {
    const { hint } = note.dataset;
    const { isDone, doneBy } = HINTS[hint];
    const isOver = note.contains(pressed) || isDone?.() || (doneBy && pressed?.closest(doneBy));
    if (isOver && !done.includes(hint)) {
      done.push(hint);
      localStorage.setItem(STORED, done.join(" "));
    }
    if (done.includes(hint)) note.remove();
  }
  notes = notes.filter((note) => note.isConnected);
  const next = notes.find((note) => HINTS[note.dataset.hint].isDue());
  for (const note of notes) note.hidden = note !== next;
}

// The styles hide a hint while the dock is busy, and its ring goes with it.
const ringing = new ResizeObserver(() => {
  find("[data-ui-hinted]")?.removeAttribute("data-ui-hinted");
  const about = HINTS[notes.find((note) => note.offsetWidth)?.dataset.hint]?.about;
  if (about) find(about)?.toggleAttribute("data-ui-hinted", true);
});
for (const note of notes) ringing.observe(note);

onUpdate(() => showNext(null));
document.addEventListener("htmx:after:swap", ({ target }) => target.id === "line" || showNext(null));
document.addEventListener("click", ({ target }) => showNext(target));

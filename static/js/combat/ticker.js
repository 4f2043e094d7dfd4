// What has just happened, as one caption over the dock.

import { mayAct, onUpdate } from "../board/board.js";
import { isPast, momentLines } from "../table/timeline.js";

/** For those who only watch it is the commentary, and stays for longer. */
const TICKER_MS = mayAct ? 8000 : 30_000;
const TICKER_LINES = 3;
const ticker = document.getElementById("ticker");
let knownLines = null;

function addCopyOf(line) {
  const copy = line.cloneNode(true);
  copy.dataset.of = line.id;
  copy.removeAttribute("id");
  return ticker.appendChild(copy);
}

/** A past moment keeps all its lines for as long as it is shown. */
function showMoment() {
  ticker.replaceChildren();
  for (const line of momentLines()) addCopyOf(line);
}

/** A line stays for as long as the reader has a question to answer. */
function removeLater(copy) {
  setTimeout(
    () => (copy.isConnected && document.querySelector("#prompts .mine") ? removeLater(copy) : copy.remove()),
    TICKER_MS,
  );
}

function showNewRolls() {
  const lines = [...document.querySelectorAll("#log > li")];
  const isWorthShowing = (line) => line.matches(".ruled, .undone") || !mayAct;
  const fresh = knownLines ? lines.filter((line) => !knownLines.has(line.id) && isWorthShowing(line)) : [];
  knownLines = new Set(lines.map((line) => line.id));
  const isReplaced = fresh.length && mayAct;
  for (const copy of [...ticker.children]) if (isReplaced || !knownLines.has(copy.dataset.of)) copy.remove();
  for (const copy of fresh.map(addCopyOf)) removeLater(copy);
  while (ticker.childElementCount > TICKER_LINES) ticker.firstElementChild.remove();
}

onUpdate(() => (isPast() ? showMoment() : showNewRolls()));

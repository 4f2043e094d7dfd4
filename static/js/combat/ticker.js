// What has just happened, as one caption over the dock.

import { mayAct, onUpdate } from "../board/board.js";
import { isPast } from "../table/timeline.js";

/** For those who only watch it is the commentary, and stays for longer. */
const TICKER_MS = mayAct ? 8000 : 30_000;
const TICKER_LINES = 3;
const ticker = document.getElementById("ticker");
let knownLines = null;

function showNewRolls() {
  const lines = [...document.querySelectorAll("#log > li")];
  const isWorthShowing = (line) => line.matches(".ruled, .undone") || !mayAct || isPast();
  const fresh = knownLines ? lines.filter((line) => !knownLines.has(line.id) && isWorthShowing(line)) : [];
  knownLines = new Set(lines.map((line) => line.id));
  const isReplaced = fresh.length && mayAct && !isPast();
  for (const copy of [...ticker.children]) if (isReplaced || !knownLines.has(copy.dataset.of)) copy.remove();
  for (const line of fresh) {
    const copy = line.cloneNode(true);
    copy.dataset.of = line.id;
    copy.removeAttribute("id");
    ticker.append(copy);
    setTimeout(() => copy.remove(), TICKER_MS);
  }
  while (ticker.childElementCount > TICKER_LINES) ticker.firstElementChild.remove();
}

onUpdate(showNewRolls);

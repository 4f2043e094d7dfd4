// The command line. The server reads it as it is typed; Enter sends what was shown, and nothing else.

import { board, onUpdate } from "../board/board.js";
import { showCardPicture } from "../board/preview.js";
import { selectedIds } from "../board/selection.js";
import { latestFragment, send, swap } from "../common/server.js";
import { lowerSheet } from "../table/panel.js";

const PAUSE_MS = 120;
const form = document.getElementById("typed");
const reading = document.getElementById("reading");
const picture = document.getElementById("typed-plan");
const field = form?.elements.text;
const fetchReading = latestFragment();
let shownFor = null;
let timer;

async function show() {
  clearTimeout(timer);
  if (form.hidden) return;
  const text = field.value;
  const html = await fetchReading(
    `/ui/read-turn?${new URLSearchParams({ text, token: selectedIds("token")[0] ?? "" })}`,
  );
  if (html === null || form.hidden) return;
  showCardPicture(html, picture);
  await swap(html || "<i></i>", reading, "innerMorph");
  shownFor = text;
}

function close() {
  form.hidden = true;
  picture.replaceChildren();
  board.focus();
}

export function openTyped() {
  if (!form) return;
  form.hidden = false;
  lowerSheet();
  field.focus();
  show();
}

const firstCompletion = () => reading.querySelector("[data-completion]");

function complete(button) {
  field.value = button.dataset.completion;
  field.focus();
  show();
}

async function confirm(button) {
  if (shownFor !== field.value) return show();
  if (!button) return;
  const text = field.value;
  const result = await send(JSON.parse(button.dataset.command));
  // Whatever was typed while the answer was awaited stays.
  if (!result || field.value !== text) return show();
  field.value = "";
  shownFor = null;
  reading.replaceChildren();
  close();
}

if (form) {
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    confirm(reading.querySelector(".primary"));
  });
  form.addEventListener("keydown", async (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "Tab" || event.shiftKey || event.target !== field || !field.value) return;
    const isStale = shownFor !== field.value;
    if (isStale || firstCompletion()) event.preventDefault();
    if (isStale) await show();
    if (shownFor === field.value && firstCompletion()) complete(firstCompletion());
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { typed, completion, command } = button?.dataset ?? {};
    if (typed) (typed === "open" && form.hidden ? openTyped : close)();
    if (completion) complete(button);
    if (command && form.contains(button)) confirm(button);
  });
  document.addEventListener("board:selected", show);
  onUpdate(show);
}

// A handout, opened large.

import { onUpdate } from "../board/board.js";

/** Nobody is at a TV to close it. */
const ON_A_TV_MS = 45_000;
const dialog = document.getElementById("large-handout");
const sheet = dialog.querySelector("article");
let shownId = null;
let isFromThePast = false;
let timer;

function copyContent() {
  const content = document.querySelector(`#${shownId} .content`);
  if (!content) return dialog.close();
  const title = document.querySelector(`#${shownId} summary .grow`).textContent;
  dialog.setAttribute("aria-label", title);
  dialog.querySelector("h2").textContent = title;
  if (sheet.innerHTML !== content.innerHTML) sheet.replaceChildren(...content.cloneNode(true).childNodes);
  return undefined;
}

export function openLarge(handout) {
  const { clean, past } = document.body.dataset;
  if (clean === "overlay") return;
  shownId = handout.id;
  isFromThePast = past !== undefined;
  copyContent();
  dialog.close();
  // A replay's controls must stay within reach.
  if (isFromThePast) dialog.show();
  else dialog.showModal();
  clearTimeout(timer);
  if (clean) timer = setTimeout(() => dialog.close(), ON_A_TV_MS);
}

document.getElementById("handouts").addEventListener("click", (event) => {
  if (!event.target.closest("[data-large], .content > a")) return;
  event.preventDefault();
  openLarge(event.target.closest(".handout"));
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

onUpdate(() => {
  if (!dialog.open) return;
  if (isFromThePast) dialog.close();
  else copyContent();
});

// The window in which a character is built. The server keeps the choices, and this tab remembers the step.

import { isGm, onUpdate } from "../board/board.js";
import { latestFragment, reportOffline, swap } from "../common/server.js";
import { openSheet } from "./sheet.js";

const dialog = document.getElementById("builder");
const holder = document.getElementById("builder-body");
const fetchStep = latestFragment();
const STORE = `cornerwise-builder-${document.body.dataset.place}`;
/** Null while the window is shut. */
let step = sessionStorage.getItem(STORE);
let lastStep = step ?? "name";
let asked = 0;
/** The digest of this seat's sheets when the step was fetched. Most updates leave it as it was. */
let shownDigest;

const digest = () => document.getElementById("sheets").innerHTML;
const isStarted = () => Boolean(holder.querySelector("[data-started]"));

/** Resolves to false if the server could not be reached. */
async function show() {
  if (!step) return true;
  const [ticket, askedAt] = [++asked, digest()];
  shownDigest = null;
  const html = await fetchStep(`/ui/builder?step=${step}`);
  if (!html || !step) return ticket !== asked || !step;
  shownDigest = askedAt;
  const wasStarted = dialog.open && isStarted();
  const before = holder.firstElementChild?.dataset.shownStep;
  await swap(html, holder, "innerMorph");
  if (wasStarted && !isStarted()) finish();
  else if (step && !dialog.open) dialog.showModal();
  if (before !== holder.firstElementChild.dataset.shownStep) {
    holder.querySelector("nav [aria-pressed=true]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }
  return true;
}

/** The character was made, or thrown away. */
function finish() {
  const hero = !isGm && document.querySelector("#party .mine:not(.down)")?.dataset.hero;
  step = null;
  lastStep = "name";
  sessionStorage.removeItem(STORE);
  dialog.close();
  if (hero) openSheet(hero);
}

async function goTo(next) {
  step = lastStep = next;
  sessionStorage.setItem(STORE, step);
  if (!(await show())) reportOffline();
}

document.addEventListener("click", ({ target }) => {
  const next = target.closest("[data-build]") ? lastStep : target.closest("#builder [data-step]")?.dataset.step;
  if (next) goTo(next);
});

dialog.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches("#build-name input")) return;
  target.blur();
  document.getElementById("build-next").click();
});

dialog.addEventListener("close", () => {
  step = null;
  sessionStorage.removeItem(STORE);
});

onUpdate(() => shownDigest !== digest() && show());

// Stepping through past moments: a whole replay, or what this seat missed before the page goes live.

import { connect } from "../common/connection.js";
import { request, seatHeaders, swap } from "../common/server.js";

const STEP_MS = 1500;
const bar = document.getElementById("timeline");
const scrubber = document.getElementById("scrubber");
const playButton = document.getElementById("play");
const { place, replay } = document.body.dataset;
let moments = [];
let shown = null;
let seeking = null;
let timer;
let isOutOfStep = false;

/** While a replay, or what was missed, is shown. */
export const isPast = () => document.body.dataset.past !== undefined;

/** One request at a time, and always for whatever was asked last. */
async function followScrubber() {
  while (moments.length && scrubber.valueAsNumber !== shown) {
    const wanted = scrubber.valueAsNumber;
    seatHeaders["X-Seat"] = `${place}~${moments[wanted]}`;
    const query = new URLSearchParams({ shown: moments[shown] ?? "", step: wanted === shown + 1 });
    const response = await request(`/ui/moment?${query}`).catch(() => null);
    if (!response?.ok) return replay === undefined ? goLive() : play(false);
    const html = await response.text();
    if (!moments.length) break;
    isOutOfStep = false;
    await swap(html);
    if (isOutOfStep) {
      shown = null;
      continue;
    }
    shown = wanted;
    bar.querySelector("output").value = `${shown + 1} / ${moments.length}`;
    document.body.dataset.moment = shown;
    document.dispatchEvent(new Event("board:updated"));
  }
  return undefined;
}

function seek(index) {
  scrubber.value = index;
  seeking ??= followScrubber().finally(() => {
    seeking = null;
  });
  return seeking;
}

function play(on) {
  playButton.ariaPressed = on;
  clearTimeout(timer);
  if (!on) return;
  timer = setTimeout(async () => {
    if (shown === moments.length - 1) return replay === undefined ? goLive() : play(false);
    await seek(shown + 1);
    return playButton.ariaPressed === "true" && play(true);
  }, STEP_MS);
}

function goLive() {
  play(false);
  moments = [];
  seatHeaders["X-Seat"] = place;
  bar.hidden = true;
  delete document.body.dataset.moment;
  delete document.body.dataset.past;
  connect();
}

async function start() {
  moments = replay === undefined ? bar.dataset.missed.split(" ") : await (await request("/ui/moments")).json();
  scrubber.max = moments.length - 1;
  if (!moments.length) {
    bar.querySelector("output").value = bar.querySelector("output").dataset.empty;
    document.body.dataset.moment = "";
  }
  await seek(0);
  if (moments.length) play(replay === undefined);
}

function stepBy(by) {
  play(false);
  seek(scrubber.valueAsNumber + by);
}

document.addEventListener("board:out-of-step", () => {
  isOutOfStep = true;
});
scrubber.addEventListener("input", () => stepBy(0));
playButton.addEventListener("click", () => play(playButton.ariaPressed !== "true"));
document.getElementById("to-present")?.addEventListener("click", goLive);
for (const button of bar.querySelectorAll("[data-seek]"))
  button.addEventListener("click", () => stepBy(Number(button.dataset.seek)));

if (bar.hidden) connect();
else start();

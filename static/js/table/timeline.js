// Stepping through past moments: a whole replay, or what this seat missed before the page goes live.

import { connect, showConnection } from "../common/connection.js";
import { request, seatHeaders, swap } from "../common/server.js";

const STEP_MS = 1500;
/** The time to read each of a moment's lines after the first. */
const LINE_MS = 1000;
const LONGEST_STEP_MS = 12_000;
const RETRY_MS = 2000;
const bar = document.getElementById("timeline");
const scrubber = document.getElementById("scrubber");
const playButton = document.getElementById("play");
const { place, replay } = document.body.dataset;
const isReplay = replay !== undefined;
let moments = [];
let shown = null;
let seeking = null;
let timer;
let isOutOfStep = false;

/** While a replay, or what was missed, is shown. */
export const isPast = () => document.body.dataset.past !== undefined;

/** The lines of the log that the moment on the page wrote. */
export function momentLines() {
  const ids = document.getElementById("moment-lines").textContent.split(" ");
  return ids.map((id) => document.getElementById(`line-${id}`)).filter(Boolean);
}

const isPlaying = () => playButton.ariaPressed === "true";
const isAtEnd = () => scrubber.valueAsNumber === moments.length - 1;

/** Waits out a dead line, or what was missed would be skipped for good. Null if the server refuses. */
async function ask(address) {
  while (isPast()) {
    const response = await request(address).catch(() => null);
    if (!isPast()) break;
    if (response?.headers.has("X-Cornerwise") && ![429, 503].includes(response.status)) {
      showConnection(response.status === 401 ? "dismissed" : "past");
      return response.ok ? response : null;
    }
    showConnection("lost");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

/** One request at a time, and always for whatever was asked last. */
async function followScrubber() {
  while (moments.length && scrubber.valueAsNumber !== shown) {
    const wanted = scrubber.valueAsNumber;
    seatHeaders["X-Seat"] = `${place}~${moments[wanted]}`;
    const query = new URLSearchParams({ shown: moments[shown] ?? "", step: shown !== null && wanted === shown + 1 });
    const html = await (await ask(`/ui/moment?${query}`))?.text();
    if (!moments.length) break;
    if (html === undefined) return giveUp();
    isOutOfStep = false;
    await swap(html);
    if (isOutOfStep) {
      shown = null;
      continue;
    }
    shown = wanted;
    bar.querySelector("output").value = `${shown + 1} / ${moments.length}`;
    document.body.dataset.moment = shown;
    // A reload, such as a change of language makes, comes back to this moment.
    if (isReplay) history.replaceState({ moment: shown }, "");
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
  const reading = Math.max(0, momentLines().length - 1) * LINE_MS;
  if (on) timer = setTimeout(playNext, Math.min(STEP_MS + reading, LONGEST_STEP_MS));
}

async function playNext() {
  // Nobody would see it.
  if (document.hidden) return play(true);
  if (isAtEnd() && !seeking) return isReplay ? play(false) : goLive();
  await (seeking ?? seek(shown + 1));
  return isPlaying() && play(true);
}

async function togglePlay() {
  const startsOver = !isPlaying() && isReplay && isAtEnd();
  play(!isPlaying());
  if (startsOver) await seek(0);
}

function giveUp() {
  if (!isReplay) return goLive();
  play(false);
  scrubber.value = shown ?? 0;
  if (document.body.dataset.connection === "dismissed")
    for (const control of bar.querySelectorAll("button, input")) control.disabled = true;
  return undefined;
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
  const listed = isReplay ? await (await ask("/ui/moments"))?.json() : bar.dataset.missed.split(" ");
  if (!listed) return giveUp();
  moments = listed;
  scrubber.max = moments.length - 1;
  if (!moments.length) {
    bar.querySelector("output").value = bar.querySelector("output").dataset.empty;
    document.body.dataset.moment = "";
  }
  await seek(history.state?.moment ?? 0);
  return moments.length && play(!isReplay);
}

function stepBy(by) {
  play(false);
  seek(scrubber.valueAsNumber + by);
}

document.addEventListener("board:out-of-step", () => {
  isOutOfStep = true;
});
scrubber.addEventListener("input", () => stepBy(0));
playButton.addEventListener("click", togglePlay);
document.getElementById("to-present")?.addEventListener("click", goLive);
for (const button of bar.querySelectorAll("[data-seek]"))
  button.addEventListener("click", () => stepBy(Number(button.dataset.seek)));

if (bar.hidden) connect();
else start();

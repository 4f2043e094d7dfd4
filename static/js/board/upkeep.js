// Redrawing tokens after the camera has moved. While the map is in motion that is done between frames, a few tokens to
// a task, so that no frame waits for it.

import { board } from "./board.js";

const TOKENS_TO_A_TASK = 12;
const jobs = [];
let timer = null;

/** `job(most)` changes up to that many tokens, and tells how many. It runs once the jobs added before it are done. */
export const onCameraMove = (job) => jobs.push(job);

function doSome() {
  timer = null;
  if (!jobs.some((job) => job(TOKENS_TO_A_TASK))) return;
  // Reading the layout has this task pay for its changes, and not the next frame.
  board.getBBox();
  timer = setTimeout(doSome);
}

document.addEventListener("board:moved", ({ detail }) => {
  if (!detail.isInMotion) for (const job of jobs) job(Infinity);
  else if (timer === null) timer = setTimeout(doSome);
});

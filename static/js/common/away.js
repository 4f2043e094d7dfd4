// Being away: keeping the seat's bookmark, and catching up on their return.

import { mayAct, onUpdate } from "../board/board.js";
import { unsentFields } from "./drafts.js";
import { request, seatHeaders } from "./server.js";

const BOOKMARK_MS = 1000;
const LONG_ABSENCE_MS = 60_000;
const isLive = () => document.body.dataset.connection === "live";
let bookmarkTimer = null;
/** When the game was last live before someone's eyes. A heartbeat comes every 15 seconds. */
let watchedAt = null;
let isAsking = false;

/** In another tab, asleep or without a line. It lasts until the server has said what was missed. */
const isAbsent = () => watchedAt !== null && Date.now() - watchedAt > LONG_ABSENCE_MS;

function keepBookmark() {
  clearTimeout(bookmarkTimer);
  bookmarkTimer = null;
  if (isLive() && !isAbsent())
    fetch("/ui/seen", { method: "POST", headers: seatHeaders, keepalive: true }).catch(() => null);
}

/** If the line is still down, the socket's next message asks again. */
async function comeBack() {
  if (isAsking) return;
  isAsking = true;
  const response = await request("/ui/missed").catch(() => null);
  const missed = response?.ok && (await response.json().catch(() => null));
  isAsking = false;
  if (!missed) return;
  // Catching up takes a reload. Drafts outlive that, but the caret, a dialog and a chosen file don't.
  const isBusy = unsentFields().includes(document.activeElement) || document.querySelector("dialog[open]");
  if (missed.length && !isBusy) {
    location.reload();
    return;
  }
  watchedAt = Date.now();
  keepBookmark();
}

function noteMessage() {
  watchedAt ??= Date.now();
  if (document.hidden) return;
  if (isAbsent()) comeBack();
  else watchedAt = Date.now();
}

if (mayAct) {
  onUpdate(() => {
    if (watchedAt !== null && !document.hidden) bookmarkTimer ??= setTimeout(keepBookmark, BOOKMARK_MS);
  });
  document.getElementById("line").addEventListener("htmx:ws:after:message:incoming", noteMessage, { capture: true });
  document.addEventListener("visibilitychange", () => (isAbsent() && !document.hidden ? comeBack() : keepBookmark()));
}

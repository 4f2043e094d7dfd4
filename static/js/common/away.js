// Being away: keeping the seat's bookmark, and catching up on their return.

import { mayAct, onUpdate } from "../board/board.js";
import { isPast } from "../table/timeline.js";
import { unsentFields } from "./drafts.js";
import { request, seatHeaders } from "./server.js";

const BOOKMARK_MS = 1000;
const LONG_ABSENCE_MS = 60_000;
const isLive = () => document.body.dataset.connection === "live";
let bookmarkTimer = null;
let leftAt = Date.now();

function keepBookmark() {
  clearTimeout(bookmarkTimer);
  bookmarkTimer = null;
  if (isLive()) fetch("/ui/seen", { method: "POST", headers: seatHeaders, keepalive: true }).catch(() => null);
}

async function comeOrGo() {
  if (document.hidden) {
    leftAt = Date.now();
    return keepBookmark();
  }
  const response = Date.now() - leftAt > LONG_ABSENCE_MS && (await request("/ui/missed").catch(() => null));
  const hasMissed = response?.ok && (await response.json()).length;
  // Catching up takes a reload. Drafts outlive that, but the caret, a dialog and a chosen file don't.
  const isBusy = unsentFields().includes(document.activeElement) || document.querySelector("dialog[open]");
  return hasMissed && !isBusy ? location.reload() : keepBookmark();
}

if (mayAct) {
  onUpdate(() => {
    if (!isPast() && !document.hidden) bookmarkTimer ??= setTimeout(keepBookmark, BOOKMARK_MS);
  });
  document.addEventListener("visibilitychange", comeOrGo);
}

// Being away: keeping the seat's bookmark, and calling the person back for their turn.

import { mayAct, onUpdate } from "../board/board.js";
import { isPast } from "../table/timeline.js";
import { unsentFields } from "./drafts.js";
import { request, seatHeaders } from "./server.js";

const BOOKMARK_MS = 1000;
const LONG_ABSENCE_MS = 60_000;
const plainTitle = document.title;
const allowButton = document.getElementById("notify");
const canNotify = "Notification" in window && "serviceWorker" in navigator;
const isLive = () => document.body.dataset.connection === "live";
let bookmarkTimer = null;
let leftAt = Date.now();
let lastCall = null;

function keepBookmark() {
  clearTimeout(bookmarkTimer);
  bookmarkTimer = null;
  if (isLive()) fetch("/ui/seen", { method: "POST", headers: seatHeaders, keepalive: true }).catch(() => null);
}

// Phones show notifications only through a service worker.
const notifier = () => navigator.serviceWorker.register(new URL("./notifier.js", import.meta.url));

function showPermission() {
  allowButton.hidden = !canNotify || Notification.permission !== "default";
  if (canNotify && Notification.permission === "granted") notifier();
}

async function notify(body) {
  const options = { body, tag: document.body.dataset.place, renotify: true, data: location.href };
  await (await notifier()).showNotification(plainTitle, options);
}

function announceCall() {
  const call = document.querySelector("#requests .mine, #prompts .mine, #turn .mine");
  const words = call?.dataset.call;
  document.title = call ? `● ${words} · ${plainTitle}` : plainTitle;
  if (call && call.id !== lastCall && document.hidden && canNotify && Notification.permission === "granted")
    notify(words);
  lastCall = call?.id;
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
    if (isPast()) return;
    announceCall();
    if (!document.hidden) bookmarkTimer ??= setTimeout(keepBookmark, BOOKMARK_MS);
  });
  document.addEventListener("visibilitychange", comeOrGo);
  allowButton.addEventListener("click", () => Notification.requestPermission().then(showPermission));
  showPermission();
}

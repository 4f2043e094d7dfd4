// Calling the person back for their turn, by the page's title and a notification, unless they are looking.

import { seatHeaders } from "../common/server.js";

const LOOKING_MS = 30_000;
const { place } = document.body.dataset;
const plainTitle = document.title;
const tab = Math.random().toString(36).slice(2, 12);
export const canNotify = "Notification" in window && "serviceWorker" in navigator;
export const isAllowed = () => canNotify && Notification.permission === "granted";
let lastCall;

// Phones show notifications only through a service worker.
export async function worker() {
  await navigator.serviceWorker.register("/service-worker.js");
  return navigator.serviceWorker.ready;
}

async function announceCall() {
  if ("past" in document.body.dataset) return;
  const call = document.querySelector("#call > i");
  const isNew = call && call.dataset.key !== lastCall;
  lastCall = call?.dataset.key;
  document.title = call ? `● ${call.textContent} · ${plainTitle}` : plainTitle;
  if (isNew && document.hidden && isAllowed())
    await (await worker()).showNotification(plainTitle, { body: call.textContent, tag: place, renotify: true });
}

/** The server sends no notice to someone who is looking at the page. One whose line is down shows nothing new. */
function reportLooking(visible) {
  if (document.body.dataset.connection !== "live") return;
  const address = `/ui/looking?tab=${tab}&visible=${visible}`;
  fetch(address, { method: "POST", headers: seatHeaders, keepalive: true }).catch(() => null);
}

async function comeOrGo() {
  reportLooking(!document.hidden);
  if (document.hidden || !isAllowed()) return;
  for (const shown of await (await worker()).getNotifications({ tag: place })) shown.close();
}

document.addEventListener("board:updated", announceCall);
document.addEventListener("visibilitychange", comeOrGo);
setInterval(() => document.hidden || reportLooking(true), LOOKING_MS);
announceCall();
new MutationObserver(() => document.hidden || comeOrGo()).observe(document.body, {
  attributeFilter: ["data-connection"],
});
if (!document.hidden) comeOrGo();

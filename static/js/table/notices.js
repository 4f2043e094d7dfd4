// The Notices window, and this device's subscription to Web Push.

import { reportOffline, request, swap, toast } from "../common/server.js";
import { canNotify, isAllowed, worker } from "./awaited.js";

const REFRESH_MS = 4000;
const { place } = document.body.dataset;
const openWindow = () => document.querySelector("dialog[open] #notices");

const subscription = async () => (isAllowed() ? (await worker()).pushManager?.getSubscription() : null);

async function digestOf(text) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function deviceStates({ pushKey, devices }) {
  const linked = devices.split(" ").filter(Boolean);
  const endpoint = (await subscription())?.endpoint;
  const isLinked = Boolean(pushKey && endpoint && linked.includes(await digestOf(endpoint)));
  const others = linked.length > Number(isLinked) ? ["elsewhere"] : [];
  if (!isSecureContext) return ["insecure", ...others];
  if (!canNotify) return ["unable", ...others];
  if (Notification.permission === "denied") return ["denied", ...others];
  return [isLinked ? "on" : isAllowed() && !pushKey ? "tab" : "off", ...others];
}

async function showDevice() {
  const notices = document.getElementById("notices");
  const states = notices ? await deviceStates(notices.dataset) : [];
  for (const part of notices?.querySelectorAll("[data-when]") ?? []) part.hidden = !states.includes(part.dataset.when);
}

async function post(address, body) {
  const response = await request(address, body).catch(reportOffline);
  if (response) await swap(await response.text());
}

async function subscribe(key) {
  const { pushManager } = await worker();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  // A subscription made under another key, as before the host's database was replaced, is in the way.
  return pushManager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
}

const LINKED = `push:${place}`;
const rememberLink = (pushKey, { endpoint }) => localStorage.setItem(LINKED, JSON.stringify({ pushKey, endpoint }));

/** A browser may replace its subscription, or drop it, and tell nobody. */
async function renewLink() {
  const { pushKey, endpoint } = JSON.parse(localStorage.getItem(LINKED) ?? "{}");
  if (!endpoint || !isAllowed() || (await subscription())?.endpoint === endpoint) return;
  const subscribed = await subscribe(pushKey);
  if (!(await request("/ui/push", subscribed.toJSON())).ok) return;
  rememberLink(pushKey, subscribed);
  await request("/ui/push/off", { endpoint });
}

function unlink(device) {
  localStorage.removeItem(LINKED);
  return post("/ui/push/off", device);
}

const ACTIONS = {
  async on(button) {
    const { pushKey } = openWindow().dataset;
    if ((await Notification.requestPermission()) !== "granted" || !pushKey) return;
    const subscribed = await subscribe(pushKey).catch(() => void toast(button.dataset.failed, "refusal"));
    if (!subscribed) return;
    await post("/ui/push", subscribed.toJSON());
    rememberLink(pushKey, subscribed);
  },
  // The browser stays subscribed, as its other seats share the one subscription.
  off: async () => unlink({ endpoint: (await subscription())?.endpoint ?? "gone" }),
  "all-off": () => unlink({}),
};

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-notices]");
  if (!button) return;
  button.disabled = true;
  await ACTIONS[button.dataset.notices](button).finally(() => {
    button.disabled = false;
  });
  await showDevice();
});

async function refreshWindow() {
  if (!openWindow() || document.hidden) return;
  const response = await request("/ui/notices?again=true").catch(() => null);
  const html = response?.ok && (await response.text());
  if (html && openWindow()) await swap(html);
}

document.addEventListener("board:updated", refreshWindow);
// The hours are in no view, so no update follows a change to them.
document.addEventListener("htmx:finally:request", ({ detail }) => {
  if (detail.ctx.sourceElement.closest("#notices-awaited")) refreshWindow();
});
document.addEventListener("htmx:after:swap", showDevice);
setInterval(refreshWindow, REFRESH_MS);
renewLink().catch(() => null);

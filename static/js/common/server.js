// Talking to the server. Whatever it answers with is HTML for htmx to put in place.

import { deliver, fetchInTime, isOnItsWay, leftUnanswered } from "./delivery.js";
import { toast } from "./toast.js";

export { toast };

const GESTURE_ADDRESS = "/ui/gesture";
const COMMAND_ADDRESSES = ["/ui/command", "/ui/stat-blocks"];
/** A replay or a post may take the server much longer than a command does. */
const READING_MS = 45_000;
const { place, preview, offlineText } = document.body.dataset;

export const seatHeaders = {
  ...(place && { "X-Seat": place }),
  ...(preview !== undefined && { "X-Preview": "1" }),
};

export function swap(text, target = document.body, how = "none") {
  return htmx.swap({ sourceElement: document.body, target, swap: how, text });
}

export const reportOffline = () => toast(offlineText, "refusal");

export function request(address, body, commandHeaders) {
  const timeout = commandHeaders ? undefined : READING_MS;
  const headers = { ...seatHeaders, ...commandHeaders, "HX-Request": "true" };
  if (body === undefined) return fetchInTime(address, { headers }, timeout);
  headers["Content-Type"] = "application/json";
  return fetchInTime(address, { method: "POST", headers, body: JSON.stringify(body) }, timeout);
}

/**
 * For a fragment of which only the latest matters. Asking resolves to its HTML, which is empty for no address; or to
 * null if it failed, or has been asked for again meanwhile.
 */
export function latestFragment() {
  let latest = 0;
  const htmlAt = async (address) => {
    const response = await request(address).catch(() => null);
    return response?.ok ? (await response.text()).trim() : null;
  };
  return async (address) => {
    const ticket = ++latest;
    const html = address ? await htmlAt(address) : "";
    return ticket === latest ? html : null;
  };
}

/** Resolves to the command's result, or to null once the person has been told why not. */
export async function send(command, address = GESTURE_ADDRESS) {
  const what = JSON.stringify(command);
  const gesture = address === GESTURE_ADDRESS ? what : undefined;
  const response = await deliver((headers) => request(address, command, headers), { what, gesture });
  await swap(await response.text());
  return response.ok ? JSON.parse(response.headers.get("X-Result") ?? "{}") : null;
}

// Forms and buttons are delivered as gestures are.
document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { method, action, body } = ctx.request;
  if (method === "GET") {
    ctx.fetch = fetchFragment;
    return;
  }
  // A field that is set back to an earlier value is no repeat.
  const what = ctx.sourceEvent?.type === "change" ? undefined : `${action} ${new URLSearchParams(body)}`;
  // Dropped here, or htmx would queue it, and send it after the answer.
  if (isOnItsWay(what)) return event.preventDefault();
  const isCommand = COMMAND_ADDRESSES.includes(action);
  // Only a command can be asked about afterwards, so anything else is given htmx's longer timeout.
  const fetcher = isCommand ? fetchInTime : fetch;
  ctx.fetch = async (address, options) => {
    const attempt = (more) => fetcher(address, { ...options, headers: { ...options.headers, ...more } });
    const response = await deliver(attempt, { what, isCommand });
    // htmx drops the answer to a control that an update has removed.
    if (!ctx.sourceElement.isConnected) await swap(await response.clone().text());
    return response;
  };
});

/** A proxy's error page holds nothing for htmx to show, so it counts as no connection. */
async function fetchFragment(address, options) {
  const response = await fetch(address, options);
  if (!response.headers.has("X-Cornerwise")) throw new TypeError(`A proxy answered ${response.status}`);
  return response;
}

for (const answer of leftUnanswered()) answer.then(async (response) => swap(await response.text()));

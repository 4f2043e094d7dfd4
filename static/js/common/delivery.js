// Getting a command to the server once. If its answer is lost, the page asks what became of it: the server then either
// answers as it did before, or makes sure that the command does nothing if it is still on its way.

import { guardAgainstRepeat } from "./repeats.js";
import { sendOverSocket } from "./socket-commands.js";
import { toast } from "./toast.js";

const TIMEOUT_MS = 10_000;
const ASK_AGAIN_MS = 2500;
const { place, offlineText, checkingText, unknownText, tooBigText, blockedText } = document.body.dataset;
const STORED = `unanswered ${place}`;
const unanswered = new Set();
let inDoubt = 0;
let onItsWay = null;

// `crypto.randomUUID` is missing on plain HTTP.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isOurs = (response) => Boolean(response?.headers.has("X-Cornerwise"));
const store = () => sessionStorage.setItem(STORED, [...unanswered].join(" "));

/** X-Unanswered marks what was lost on the way rather than refused, and so is worth sending again. */
function notDone(message, { isLost = false } = {}) {
  if (message) toast(message, "refusal");
  return new Response("", { headers: { "X-Result": "null", ...(isLost && { "X-Unanswered": "1" }) } });
}

/** Resolves once the whole body is here, as the line may also die in the middle of it. */
export async function fetchInTime(address, options, timeout = TIMEOUT_MS) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(timeout) });
  await response.clone().arrayBuffer();
  return response;
}

/** Asks until the server answers. The questions overlap, as one may hang on a line that has died. */
function outcomeOf(id) {
  const headers = { "X-Seat": place, "HX-Request": "true", "X-Command-Id": id };
  const asking = new AbortController();
  inDoubt += 1;
  return new Promise((resolve) => {
    async function ask() {
      toast(checkingText);
      const response = await fetchInTime("/ui/outcome", { method: "POST", headers }).catch(() => null);
      if (!isOurs(response) || response.status >= 429 || asking.signal.aborted) return;
      inDoubt -= 1;
      clearInterval(timer);
      asking.abort();
      resolve(response);
    }
    const timer = setInterval(ask, ASK_AGAIN_MS);
    addEventListener("online", ask, { signal: asking.signal });
    document.addEventListener("board:updated", ask, { signal: asking.signal });
    ask();
  });
}

async function answerTo(attempt, occasion, id) {
  const response = await attempt(id ? { "X-Command-Id": id, "X-Occasion": occasion } : {}).catch(() => null);
  if (isOurs(response)) return response;
  if (response?.status === 413) return notDone(tooBigText);
  if (response?.status >= 400 && response.status < 500) return notDone(blockedText.replace("%s", response.status));
  return id ? outcomeOf(id) : notDone(unknownText, { isLost: true });
}

async function tracked(id, answer) {
  unanswered.add(id);
  store();
  const response = await answer;
  unanswered.delete(id);
  store();
  return response;
}

/** Null if the command was not done and never will be, and it is not too late to make a request of it. */
async function answerOverSocket(body, occasion) {
  const [id, started] = [newId(), performance.now()];
  const answer = sendOverSocket({ id, occasion, body }, TIMEOUT_MS);
  if (!answer) return null;
  const settled = answer.then((response) => (isOurs(response) ? response : outcomeOf(id)));
  const response = await tracked(id, settled);
  if (!response.headers.has("X-Unanswered")) return response;
  // A socket can die unnoticed, as when a phone changes its network, while requests still get through.
  document.dispatchEvent(new Event("board:out-of-step"));
  return performance.now() - started < TIMEOUT_MS ? null : response;
}

function answerToRequest(attempt, occasion, id) {
  return id ? tracked(id, answerTo(attempt, occasion, id)) : answerTo(attempt, occasion);
}

export const isOnItsWay = (what) => what !== undefined && what === onItsWay?.what;

/**
 * `attempt` makes the request, adding the headers that it is given. Always resolves to a response, whose X-Result is
 * null if nothing was done. While it is on its way, another press with the same `what` is dropped. A `gesture`,
 * which is the command as JSON, tries the socket first.
 */
export async function deliver(attempt, { what, gesture, isCommand = true } = {}) {
  guardAgainstRepeat();
  if (isOnItsWay(what)) return notDone();
  if (inDoubt) return notDone(offlineText, { isLost: true });
  const press = { what };
  onItsWay = press;
  const occasion = document.getElementById("occasion")?.textContent ?? "";
  const response =
    (gesture && (await answerOverSocket(gesture, occasion))) ||
    (await answerToRequest(attempt, occasion, place && isCommand ? newId() : null));
  if (onItsWay === press) onItsWay = null;
  return response;
}

/** The answers to what was still on its way when this tab was reloaded. */
export function leftUnanswered() {
  const ids = sessionStorage.getItem(STORED)?.split(" ").filter(Boolean) ?? [];
  return ids.map((id) => tracked(id, outcomeOf(id)));
}

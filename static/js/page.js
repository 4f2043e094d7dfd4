// What every page has: dialogs, toasts, forms and uploads.

import { copy } from "./clipboard.js";
import { reportOffline, seatHeaders, send, toast } from "./server.js";
import "./uploads.js";

const TOAST_MS = 4500;
const dialog = document.getElementById("dialog");
const toasts = document.getElementById("toasts");
let toastTimer;

new MutationObserver(() => {
  const hasContent = dialog.lastElementChild.childElementCount > 0;
  if (hasContent && !dialog.open) dialog.showModal();
  if (!hasContent) dialog.close();
}).observe(dialog.lastElementChild, { childList: true });

// Shown anew each time, which puts it above any open dialog.
new MutationObserver(() => {
  toasts.togglePopover(false);
  toasts.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.togglePopover(false), TOAST_MS);
}).observe(toasts, { childList: true });

document.addEventListener("htmx:config:request", ({ detail }) =>
  Object.assign(detail.ctx.request.headers, seatHeaders),
);

document.addEventListener("htmx:after:request", ({ target, detail }) => {
  const field = target.dataset?.clear;
  const { status, headers } = detail.ctx.response;
  const refused = status >= 400 || headers.get("X-Result") === "null";
  if (field && !refused) target.elements[field].value = "";
  // A refused number left in its field would pass for the real one.
  if (refused && target.type === "number") target.value = target.defaultValue;
});

document.addEventListener("htmx:error", ({ detail }) => detail.error instanceof TypeError && reportOffline());

// A morph leaves a menu that was once touched on the person's choice, even after an undo.
document.addEventListener("htmx:after:swap", () => {
  for (const menu of document.querySelectorAll("select[data-value]:not(:focus)")) menu.value = menu.dataset.value;
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  const field = document.getElementById(button?.dataset.copy);
  field?.select();
  if (field && (await copy(field))) toast(button.dataset.done);
});

document.addEventListener("click", ({ target }) => {
  const command = target.closest("[data-resend]")?.dataset.resend;
  if (command) send(JSON.parse(command));
});

document.addEventListener("click", ({ target }) => {
  const fold = document.getElementById(target.closest("[data-unfold]")?.dataset.unfold);
  if (!fold) return;
  fold.open = true;
  fold.scrollIntoView();
});

// What every page has: dialogs, toasts, forms and uploads.

import { copy } from "./clipboard.js";
import { reportOffline, seatHeaders, send, toast } from "./server.js";
import "./drafts.js";
import "./stable-controls.js";
import "./uploads.js";

const TOAST_MS = 4500;
const dialog = document.getElementById("dialog");
const dialogBody = document.getElementById("dialog-body");
const toasts = document.getElementById("toasts");
let toastTimer;

function showDialog() {
  const hasContent = dialogBody.childElementCount > 0;
  if (hasContent && !dialog.open) dialog.showModal();
  if (!hasContent) dialog.close();
}

new MutationObserver(showDialog).observe(dialogBody, { childList: true });
// A window that is opened twice running is morphed into itself, which changes no child.
dialogBody.addEventListener("htmx:before:settle", ({ target }) => target === dialogBody && showDialog());

new MutationObserver(() => {
  toasts.toggleAttribute("data-shown", true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.removeAttribute("data-shown"), TOAST_MS);
}).observe(toasts, { childList: true });

// Only what is inside an open dialog shows above it. A popover would, but Safari 16 has none.
const toastMover = new MutationObserver(() => {
  const topmost = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (topmost) topmost.firstElementChild.after(toasts);
  else document.body.append(toasts);
});
for (const each of document.querySelectorAll("dialog")) toastMover.observe(each, { attributeFilter: ["open"] });

// Opening a fold shuts its namesakes, which Safari before 17.2 doesn't do by itself.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("details[name] > summary")?.parentElement;
  for (const other of fold ? document.getElementsByName(fold.getAttribute("name")) : [])
    if (other !== fold) other.removeAttribute("open");
});

document.addEventListener("htmx:config:request", ({ detail }) =>
  Object.assign(detail.ctx.request.headers, seatHeaders),
);

document.addEventListener("htmx:error", ({ detail }) => detail.error instanceof TypeError && reportOffline());

// A morph leaves a menu that was once touched on the person's choice, even after an undo.
document.addEventListener("htmx:after:swap", () => {
  for (const menu of document.querySelectorAll("select[data-value]:not(:focus)"))
    if (menu.value !== menu.dataset.value) menu.value = menu.dataset.value;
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

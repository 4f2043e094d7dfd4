// Sending files, by form or by dropping them on the page. Only XMLHttpRequest reports an upload's progress.

import { deliver, isOnItsWay } from "./delivery.js";
import { seatHeaders, swap } from "./server.js";

/** A big file may take any time, but not this long without a byte moving or an answer coming. */
const STALL_MS = 60_000;
const ANSWER_HEADERS = ["HX-Redirect", "X-Cornerwise"];
const dialogBody = document.getElementById("dialog-body");

function post(address, data, headers, bar) {
  const request = new XMLHttpRequest();
  let watchdog;
  const keepWaiting = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => request.abort(), STALL_MS);
  };
  request.open("POST", address);
  for (const header of Object.entries({ ...seatHeaders, ...headers, "HX-Request": "true" }))
    request.setRequestHeader(...header);
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
    keepWaiting();
  });
  return new Promise((resolve) => {
    request.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      const answered = ANSWER_HEADERS.map((name) => [name, request.getResponseHeader(name)]);
      const options = { status: request.status, headers: answered.filter(([, value]) => value) };
      resolve(request.status ? new Response(request.responseText || null, options) : null);
    });
    keepWaiting();
    request.send(data);
  });
}

export async function upload(form, data) {
  const what = JSON.stringify([form.action, ...[...data.values()].map((value) => value.name ?? value)]);
  if (isOnItsWay(what)) return;
  dialogBody.replaceChildren(document.getElementById("uploading").content.cloneNode(true));
  const bar = dialogBody.querySelector("progress");
  const response = await deliver((headers) => post(form.action, data, headers, bar), { what });
  dialogBody.replaceChildren();
  const destination = response.headers.get("HX-Redirect");
  if (destination) {
    form.reset();
    return location.assign(destination);
  }
  const isTaken = response.ok && response.headers.get("X-Result") !== "null";
  if (isTaken) form.closest("dialog")?.close();
  // Or choosing the same file again would be no change, and send nothing.
  if (isTaken || form.matches("[data-at-once]")) [...form.elements].find(({ type }) => type === "file").value = "";
  await swap(await response.text());
  // An import may yet be refused, so what was typed for it stays until it is ready.
  if (isTaken && !dialogBody.querySelector("progress")) form.reset();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-upload]")) return;
  event.preventDefault();
  upload(event.target, new FormData(event.target));
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-at-once]") && target.files?.length) target.form.requestSubmit();
});

const dropForm = document.querySelector("[data-drop]");
if (dropForm) {
  // A map names itself; a blank grid can't.
  const nameField = dropForm.elements.name;
  dropForm.addEventListener("input", () => {
    nameField.required = [...dropForm.elements.map].every((field) => !field.value.trim());
  });
  dropForm.addEventListener("reset", () => nameField.toggleAttribute("required", true));
  dialogBody.addEventListener("htmx:after:settle", () => {
    if (dialogBody.querySelector("[data-imported]")) dropForm.reset();
  });
}

const characterForm = document.getElementById("character-file");
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-choose-character]")) characterForm?.elements.file.click();
});
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-closes]")) target.closest("dialog").close();
});

/** A lone picture is for the scene that came without its own, unless a new scene is being made. */
function awaitingForm([file, ...others]) {
  const form = document.querySelector("[data-awaits-picture] form");
  return form && file?.type.startsWith("image/") && !others.length && !dropForm.closest("dialog[open]")
    ? [form, "picture"]
    : null;
}

// The server tells a character from a map, so a GM's form for maps takes both.
const [takingForm, fileField] = dropForm ? [dropForm, "map"] : [characterForm, "file"];
if (takingForm) {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.body.toggleAttribute("data-dropping", true);
  });
  document.addEventListener("dragleave", () => document.body.removeAttribute("data-dropping"));
  document.addEventListener("drop", (event) => {
    document.body.removeAttribute("data-dropping");
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    const [form, field] = awaitingForm(files) ?? [takingForm, fileField];
    const data = new FormData(form);
    data.delete(field);
    for (const file of files) data.append(field, file);
    upload(form, data);
  });
}

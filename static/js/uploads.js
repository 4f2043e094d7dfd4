// Sending files, by form or by dropping them on the page. Only XMLHttpRequest reports an upload's progress.

import { reportOffline, seatHeaders, swap } from "./server.js";

const dialogBody = document.getElementById("dialog-body");

function upload(form, data) {
  dialogBody.replaceChildren(document.getElementById("uploading").content.cloneNode(true));
  const bar = dialogBody.querySelector("progress");
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  for (const header of Object.entries({ ...seatHeaders, "HX-Request": "true" })) request.setRequestHeader(...header);
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
  });
  request.addEventListener("loadend", () => {
    dialogBody.replaceChildren();
    if (!request.status) return reportOffline();
    const destination = request.getResponseHeader("HX-Redirect");
    if (destination) return location.assign(destination);
    if (request.status < 400) {
      form.reset();
      form.closest("dialog")?.close();
    }
    return swap(request.responseText);
  });
  request.send(data);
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
    const data = new FormData(dropForm);
    data.set("map", event.dataTransfer.files[0]);
    upload(dropForm, data);
  });
}

// Drafts: what a person has typed or chosen, and the server doesn't have yet.
//
// A draft is kept for the tab, under a key that says what its field is about, and is put back after every update and
// reload. It belongs to a form, or to a field that saves itself when it is left.

const FIELDS = ":is(input, textarea, select)[name]:not([type=hidden], [type=file], [readonly], [data-no-drafts] *)";
const { place = "", unsavedText, goneText } = document.body.dataset;
const STORE = `cornerwise-drafts-${place}`;
const isLookingOnly = document.body.matches("[data-preview], [data-replay]");
/** Key → { value, label, isSent } in a form, or { value, before, address, command, isRefused } for a lone field. */
const drafts = new Map(isLookingOnly ? [] : JSON.parse(sessionStorage.getItem(STORE)));
/** Field → the key of the draft that it shows. */
const shown = new Map();
/** The keys of lone fields that are to be saved as soon as the server is heard from. */
const due = new Set();
let isSaving = false;

const savesItself = (field) => field.matches("[hx-post]");
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const isMenu = (field) => field.matches("select");
const isText = (field) => !isTick(field) && !isMenu(field) && field.type !== "number";
const read = (field) => (isTick(field) ? field.checked : field.value);
const fieldFor = (key) => [...shown].find(([, shownKey]) => shownKey === key)?.[0];
const fieldsOf = (source) => [...((source.form ?? source.closest("form"))?.elements ?? [source])];

/** A lone number or menu always shows what the server has: anything else would pass for the real one. */
const takesDrafts = (field) =>
  field.matches(`${FIELDS}:not([data-value])`) && (savesItself(field) ? isText(field) : Boolean(field.form));

function defaultOf(field) {
  if (isMenu(field)) return (field.querySelector("[selected]") ?? field.options[0])?.value;
  return isTick(field) ? field.defaultChecked : field.defaultValue;
}

function keyOf(field) {
  if (savesItself(field)) return JSON.stringify([field.getAttribute("hx-vals"), field.name]);
  const hidden = [...field.form.querySelectorAll("[type=hidden]")].map(({ value }) => value);
  const namesakes = [...field.form.elements].filter(({ name }) => name === field.name);
  const subject = [field.form.closest("[id]")?.getAttribute("id"), field.form.dataset.options, ...hidden];
  return JSON.stringify([subject, field.id, field.name, namesakes.indexOf(field)]);
}

function store() {
  if (!isLookingOnly) sessionStorage.setItem(STORE, JSON.stringify([...drafts]));
}

function markUnsaved(field, isUnsaved) {
  const label = field.closest("label") ?? field;
  if (isUnsaved) label.setAttribute("data-ui-unsaved", unsavedText);
  else label.removeAttribute("data-ui-unsaved");
}

function unblock(menu) {
  menu.querySelector("[data-gone]")?.remove();
  menu.setCustomValidity("");
}

/** A choice that has left its menu stays chosen and blocks the form. Any other could send a secret to everyone. */
function choose(menu, { value, label }) {
  unblock(menu);
  if (![...menu.options].some((option) => option.value === value)) {
    const option = new Option(`⚠ ${label}`, value);
    option.toggleAttribute("data-gone", true);
    menu.add(option);
    menu.setCustomValidity(goneText);
  }
  menu.value = value;
}

function write(field, draft) {
  if (isMenu(field)) choose(field, draft);
  else if (isTick(field)) field.checked = draft.value;
  // Writing the same text again would move the caret.
  else if (field.value !== draft.value) field.value = draft.value;
}

function release(field) {
  shown.delete(field);
  markUnsaved(field, false);
  if (isMenu(field)) unblock(field);
}

function forget(key) {
  drafts.delete(key);
  due.delete(key);
  const field = fieldFor(key);
  if (field) release(field);
}

function revert(field) {
  forget(shown.get(field));
  write(field, { value: defaultOf(field) });
}

function keep(field) {
  const [key, value] = [keyOf(field), read(field)];
  // A menu's default is only its first option, which may be another one after the next update.
  if (!isMenu(field) && value === defaultOf(field)) return forget(key);
  shown.set(field, key);
  const label = field.querySelector("option:checked:not([data-gone])")?.text;
  if (label !== undefined) unblock(field);
  const old = drafts.get(key);
  if (old?.value === value) return Object.assign(old, label && { label });
  const saving = savesItself(field) && {
    before: old?.before ?? field.defaultValue,
    address: field.getAttribute("hx-post"),
    command: { ...JSON.parse(field.getAttribute("hx-vals")), [field.name]: value },
  };
  due.delete(key);
  return drafts.set(key, { value, label, ...saving });
}

/** Scripts fill and empty fields too, and no event tells of that. */
function keepShown() {
  if (!shown.size) return;
  for (const field of [...shown.keys()]) if (field.isConnected) keep(field);
  store();
}

function restore(root, isNewPage = false) {
  for (const [field, key] of [...shown]) {
    if (field.isConnected && takesDrafts(field) && keyOf(field) === key) continue;
    release(field);
    // A morph may reuse a field for something else.
    if (field.isConnected) write(field, { value: defaultOf(field) });
    if (drafts.get(key)?.isSent) forget(key);
    else if (drafts.get(key)?.command) due.add(key);
  }
  if (!drafts.size) return;
  for (const field of [root, ...root.querySelectorAll(FIELDS)].filter(takesDrafts)) {
    const key = keyOf(field);
    const draft = drafts.get(key);
    if (!draft || (draft.isSent && !isNewPage && !shown.has(field))) continue;
    if (draft.command && !shown.has(field)) {
      markUnsaved(field, true);
      due.add(key);
    }
    shown.set(field, key);
    write(field, draft);
  }
  store();
}

/** Never over a text that has changed meanwhile: the draft then stays in its field, marked, for the person to judge. */
async function saveDue() {
  if (isSaving) return;
  isSaving = true;
  for (const key of [...due]) {
    const [draft, field] = [drafts.get(key), fieldFor(key)];
    due.delete(key);
    if (!draft || draft.isRefused || (field && field.defaultValue !== draft.before)) continue;
    await htmx.ajax("POST", draft.address, { values: draft.command, sentDrafts: [[key, draft]] });
  }
  isSaving = false;
}

function noteSending({ detail: { ctx } }) {
  if (ctx.sentDrafts) return;
  const source = ctx.sourceElement;
  const fields = fieldsOf(source);
  // The request will have no outcome until the line is back.
  if (shown.has(source) && document.body.dataset.connection === "lost") markUnsaved(source, true);
  ctx.sentDrafts = fields.filter((field) => shown.has(field)).map((field) => [keyOf(field), drafts.get(keyOf(field))]);
}

function accept(key, sent, form) {
  const [draft, field] = [drafts.get(key), fieldFor(key)];
  if (!draft) return;
  if (field && field.name === form.dataset.clear) {
    // Whatever was typed while the request was on its way is the start of the next message.
    if (field.value.startsWith(sent.value)) field.value = field.value.slice(sent.value.length);
    keep(field);
  } else if (!draft.command) sent.isSent = true;
  else if (draft === sent) forget(key);
  else draft.before = sent.value;
}

function fail(key, sent, isRefused) {
  const field = fieldFor(key);
  if (!sent.command || drafts.get(key) !== sent) return;
  sent.isRefused = isRefused;
  if (!isRefused) due.add(key);
  // An emptied field has no text to lose, and would hide the name that still stands.
  if (field && isRefused && !sent.value.trim()) revert(field);
  else if (field) markUnsaved(field, true);
}

function noteAnswer({ detail: { ctx } }) {
  const { sourceElement: source, response, sentDrafts = [] } = ctx;
  const isAnswered = response?.status < 500 && response.status !== 429 && !response.headers.has("X-Unanswered");
  const isAccepted = isAnswered && response.status < 400 && response.headers.get("X-Result") !== "null";
  for (const [key, sent] of sentDrafts) {
    if (isAccepted) accept(key, sent, source);
    else fail(key, sent, isAnswered);
  }
  if (!isAccepted && source.matches("[type=number], select")) revert(source);
  store();
}

function noteInput({ target }) {
  if (!target.matches(FIELDS)) return;
  for (const field of fieldsOf(target).filter(takesDrafts)) keep(field);
  store();
}

function dropUnsaved({ key, target }) {
  if (key !== "Escape" || !target.closest("[data-ui-unsaved]")) return;
  revert(target);
  store();
}

/** The fields that hold text which has not been sent. */
export const unsentFields = () =>
  [...shown].filter(([field, key]) => isText(field) && !drafts.get(key).isSent).map(([field]) => field);

document.addEventListener("input", noteInput);
// Before htmx sends the field, and again after a form's own script has filled in others.
document.addEventListener("change", noteInput, true);
document.addEventListener("change", noteInput);
document.addEventListener("reset", ({ target }) => {
  for (const field of target.elements) forget(shown.get(field));
  store();
});
// Before the keyboard's own Escape leaves the field, which would save it.
document.addEventListener("keydown", dropUnsaved, true);
document.addEventListener("htmx:config:request", noteSending);
document.addEventListener("htmx:finally:request", noteAnswer);
document.addEventListener("htmx:before:swap", keepShown);
document.addEventListener("htmx:before:settle", ({ target }) => target instanceof Element && restore(target));
document.addEventListener("htmx:ws:after:message:incoming", () => {
  keepShown();
  saveDue();
});
addEventListener("pagehide", keepShown);

restore(document.body, true);

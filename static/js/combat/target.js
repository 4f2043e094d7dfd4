// Choosing a target, and the card that shows what an attack on it would come to.

import { board, onUpdate } from "../board/board.js";
import { areaOfDrawing } from "../board/camera.js";
import { showAim } from "../board/follow.js";
import { clearPreview, showCardPicture } from "../board/preview.js";
import { submittedFields } from "../common/forms.js";
import { latestFragment, send, swap } from "../common/server.js";

const holder = document.getElementById("target");
const picture = document.getElementById("aiming");
const fetchCard = latestFragment();
/** The card's fields, as they were last asked for. */
let asked = null;
/** Settles when the card has caught up with the last change of its fields. */
let redrawn = null;

async function showCard() {
  const html = await fetchCard(asked && `/ui/target?${asked}`);
  if (html === null) return;
  showCardPicture(html, picture);
  if (html) return swap(html, holder, "innerMorph");
  asked = null;
  holder.replaceChildren();
}

/** The card must not hide what it is about. */
async function showNewCard() {
  await showCard();
  if (!asked) return;
  const isAtToken = asked.get("target") && !asked.get("at");
  showAim([asked.get("token"), asked.get("target")], isAtToken ? null : areaOfDrawing(picture));
}

/** `aim` is { target } or { at }, and may name `how`. Else the weapon stays as it was chosen, if the attacker does. */
export function aimAt(token, aim) {
  const how = asked?.get("token") === token && asked.get("how");
  asked = new URLSearchParams({ token, ...(how && { how }), ...aim });
  clearPreview();
  return showNewCard();
}

/** The card's other choices stay. */
export function changeAim(fields) {
  asked = new URLSearchParams(new FormData(holder.firstElementChild));
  for (const entry of Object.entries(fields)) asked.set(...entry);
  redrawn = showNewCard();
}

export function dropTarget() {
  const had = asked !== null;
  asked = null;
  if (had) showCard();
  return had;
}

export const hasTarget = () => asked !== null;
export const targetId = () => asked?.get("target");

holder.addEventListener("change", ({ target }) => {
  asked = new URLSearchParams(new FormData(target.form));
  redrawn = showNewCard();
});

holder.addEventListener("submit", async (event) => {
  event.preventDefault();
  // Or a quick hand would roll for the weapon that was chosen before.
  await redrawn;
  if (!asked) return;
  const fields = submittedFields(event);
  const { walk } = event.target.dataset;
  const lists = ["waived", "also", "ticked"].filter((name) => fields.has(name));
  const command = Object.fromEntries([...fields, ...lists.map((name) => [name, fields.getAll(name)])]);
  dropTarget();
  board.focus();
  send(walk ? { type: "play_turn", token: command.token, steps: [JSON.parse(walk), command] } : command);
});

document.addEventListener("board:selected", ({ detail }) => asked?.get("token") === detail.ids[0] || dropTarget());
onUpdate(() => asked && showCard());

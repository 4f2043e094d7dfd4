// The GM's tool for props: laying a picture on the map, and moving, resizing and turning it.

import { send } from "../../common/server.js";
import { upload } from "../../common/uploads.js";
import { board, clamp, onUpdate, UNIT } from "../board.js";
import { screenPoint } from "../camera.js";
import { select, selectedIds } from "../selection.js";
import { options } from "../toolbox.js";

const GRIP_PIXELS = 22;
const form = document.getElementById("prop-upload");
const sizeField = document.querySelector("[data-options=prop] [name=size]");
const allProps = () => [...document.querySelectorAll("#props > g")];
const selectedProp = () => document.getElementById(`prop-${selectedIds("prop")[0]}`);
const snapped = (value, step) => Number((Math.round(value / step) * step).toFixed(3));
/** The ids of the props that were there before the one that is being uploaded. */
let earlier = null;
/** Each key waits for the one before, and starts from where that one left the prop. */
let nudges = { sent: Promise.resolve(), prop: null, to: null };

function placeOf({ dataset }) {
  return { x: Number(dataset.x), y: Number(dataset.y), size: Number(dataset.size), angle: Number(dataset.angle) };
}

function showChosenFile() {
  const label = document.getElementById("prop-file");
  label.textContent = form.elements.picture.files[0]?.name ?? label.dataset.blank;
}

async function lay(point) {
  const data = new FormData(form);
  for (const [name, value] of Object.entries({ ...options(), at: point.map((at) => snapped(at, 0.5)) }))
    data.set(name, value);
  earlier = new Set(allProps().map(({ id }) => id));
  await upload(form, data);
  showChosenFile();
}

function selectNewProp() {
  const laid = earlier && allProps().find(({ id }) => !earlier.has(id));
  if (!laid) return;
  earlier = null;
  select("prop", [laid.dataset.prop]);
}

/** Tokens and doors lie above props, and a finger is bigger than a grip. */
function under(spot) {
  const [x, y] = screenPoint(spot);
  const props = document.elementsFromPoint(x, y).flatMap((element) => element.closest("[data-prop]") ?? []);
  const chosen = selectedProp();
  const grip = [...(chosen?.querySelectorAll("[data-grip]") ?? [])].find((one) => {
    const { left, top, width, height } = one.getBoundingClientRect();
    const reach = Math.max(width * 0.7, Math.min(GRIP_PIXELS, chosen.getBoundingClientRect().width / 3));
    return Math.hypot(left + width / 2 - x, top + height / 2 - y) <= reach;
  });
  return { props: [...new Set(props)], chosen, grip: grip?.dataset.grip };
}

/** What a drag from `start` to `spot` changes. With Alt, nothing snaps. */
function dragged(from, grip, start, spot, alt) {
  const reach = ({ x, y }) => Math.hypot(x - from.x, y - from.y);
  const bearing = ({ x, y }) => (Math.atan2(y - from.y, x - from.x) * 180) / Math.PI;
  const step = alt ? 0.01 : 0.25;
  if (grip === "angle") return { angle: snapped(from.angle + bearing(spot) - bearing(start), alt ? 1 : 15) };
  if (grip === "size") {
    const size = snapped((from.size * reach(spot)) / reach(start), step);
    return { size: clamp(size, Number(sizeField.min), Number(sizeField.max)) };
  }
  return { point: [snapped(from.x + spot.x - start.x, step), snapped(from.y + spot.y - start.y, step)] };
}

function drag(prop, grip, start) {
  const from = placeOf(prop);
  const restore = () => prop.style.removeProperty("transform");
  return {
    move(spot, { alt }) {
      const { point = [from.x, from.y], size = from.size, angle = from.angle } = dragged(from, grip, start, spot, alt);
      const [x, y] = point.map((at) => at * UNIT);
      prop.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${size / from.size})`;
    },
    drop: (spot, { alt }) =>
      send({ type: "edit_prop", prop: prop.dataset.prop, ...dragged(from, grip, start, spot, alt) }).then(restore),
    cancel: restore,
  };
}

/** The arrows move the selected prop by a cell, or with Shift by a quarter. False if none is selected. */
export function nudgeProp(dx, dy, shift) {
  const prop = board.dataset.tool === "prop" && !form.elements.picture.files.length && selectedProp();
  if (!prop) return false;
  const [from, step] = [nudges.prop === prop ? nudges.to : placeOf(prop), shift ? 0.25 : 1];
  const to = { x: from.x + dx * step, y: from.y + dy * step };
  const sent = nudges.sent.then(async () => {
    await send({ type: "edit_prop", prop: prop.dataset.prop, point: [to.x, to.y] });
    if (nudges.to === to) nudges.prop = null;
  });
  nudges = { sent, prop, to };
  return true;
}

export const propTools = {
  prop: {
    tap(spot) {
      if (form.elements.picture.files.length) return lay(spot.point);
      // Another tap reaches the one beneath.
      const { props, chosen } = under(spot);
      const next = props[(props.indexOf(chosen) + 1) % props.length];
      return next ? select("prop", [next.dataset.prop]) : select();
    },
    grab(spot) {
      const { props, chosen, grip } = under(spot);
      const prop = grip || props.includes(chosen) ? chosen : props[0];
      if (!prop) return null;
      select("prop", [prop.dataset.prop]);
      return drag(prop, grip, spot);
    },
    changed({ type }) {
      if (type !== "file") return;
      showChosenFile();
      board.focus();
    },
  },
};

if (form) onUpdate(selectNewProp);

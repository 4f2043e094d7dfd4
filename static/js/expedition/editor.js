// The GM's editor: picking, dragging, joining and adding areas. The server draws the result.

import { send } from "../common/server.js";

const DRAG_PIXELS = 5;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let drag = null;
let shownArea;

function pointIn(plan, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(plan.getScreenCTM().inverse());
}

function slotAt(plan, event) {
  const { x, y } = pointIn(plan, event);
  const { across, down } = plan.dataset;
  return { column: Math.max(0, Math.floor(x / across)), row: Math.max(0, Math.floor(y / down)) };
}

const areaUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("#plan [data-area]")?.dataset.area;

function follow({ plan, node, joining, from }, event) {
  const to = pointIn(plan, event);
  if (joining) plan.querySelector(".thread").setAttribute("d", `M${from.x} ${from.y}L${to.x} ${to.y}`);
  else node.style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
}

function letGo({ plan, node }) {
  node.style.translate = "";
  plan.querySelector(".thread").removeAttribute("d");
}

async function drop(dragged, event) {
  const { area } = dragged.node.dataset;
  const to = areaUnder(event);
  if (!dragged.moved) await send({ type: "open_area", area });
  else if (!dragged.joining) await send({ type: "edit_area", area, ...slotAt(dragged.plan, event) });
  else if (to && to !== area) await send({ type: "add_passage", area, to });
  letGo(dragged);
}

document.addEventListener("pointerdown", (event) => {
  const node = event.target.closest("#plan [data-area]");
  if (!node || event.button) return;
  const plan = node.ownerSVGElement;
  const joining = Boolean(event.target.closest(".handle"));
  drag = { plan, node, joining, from: pointIn(plan, event), start: event, moved: false };
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > DRAG_PIXELS;
  if (drag.moved) follow(drag, event);
});

document.addEventListener("pointerup", (event) => {
  if (drag) drop(drag, event);
  drag = null;
});

document.addEventListener("pointercancel", () => {
  if (drag) letGo(drag);
  drag = null;
});

document.addEventListener("dblclick", (event) => {
  if (!event.target.matches("#plan .paper")) return;
  const plan = event.target.ownerSVGElement;
  send({ type: "add_area", floor: plan.dataset.floor, name: plan.dataset.newName, ...slotAt(plan, event) });
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("#plan [data-area]")) return;
  const { area, column, row } = event.target.dataset;
  const step = STEPS[event.key];
  if (step) send({ type: "edit_area", area, column: Math.max(0, +column + step[0]), row: Math.max(0, +row + step[1]) });
  else if (event.key === "Enter" || event.key === " ") send({ type: "open_area", area });
  else return;
  event.preventDefault();
});

// A lighter is one piece, but nobody means one gram of food.
document.addEventListener("change", ({ target }) => {
  const usual = target.selectedOptions?.[0]?.dataset.amount;
  if (usual) target.form.elements.amount.value = usual;
});

// A new area may lie off the edge of the plan, and its name far up the page.
document.addEventListener("board:updated", () => {
  const node = document.querySelector("#plan .current");
  if (document.body.dataset.open === "floors" && node && node.id !== shownArea) {
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
    document.querySelector("#inspector label")?.scrollIntoView({ block: "nearest" });
  }
  shownArea = node?.id;
});

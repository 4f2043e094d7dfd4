// Moving a token: by dragging, by planning with taps or keys, or by typing a cell.

import { send } from "../common/server.js";
import { board, cellSpot, clamp, extent, onUpdate, spotOf } from "./board.js";
import { bringIntoView } from "./camera.js";
import { hold, letGo } from "./motion.js";
import { clearPreview, previewCommand } from "./preview.js";
import { selectedOwnToken, selectedTokens } from "./selection.js";

/** A key that waited this long behind a dead line is no longer meant. */
const STALE_STEP_MS = 5000;
const planBar = document.getElementById("plan");
/** The move being made up: { token, goal, via }. */
let plan = null;
let steps = Promise.resolve();
let lastStep = null;

const commandFor = ({ token, goal, via }, place = false) => ({
  type: "move_token",
  token: token.dataset.token,
  to: goal.cell,
  via,
  place,
});

function topLeftWithin(token, column, row) {
  const { columns, rows } = extent();
  return cellSpot(clamp(column, 0, columns - token.dataset.size), clamp(row, 0, rows - token.dataset.size));
}

export const plannedGoal = () => plan?.goal;

export function planTo(token, spot) {
  plan = { token, goal: topLeftWithin(token, spot.column, spot.row), via: plan?.token === token ? plan.via : [] };
  planBar.hidden = false;
  previewCommand(commandFor(plan));
}

export function addWaypoint() {
  if (!plan || plan.via.at(-1) === plan.goal.cell) return;
  plan.via.push(plan.goal.cell);
  previewCommand(commandFor(plan));
}

export function dropPlan() {
  const had = plan !== null;
  plan = null;
  planBar.hidden = true;
  if (had) clearPreview();
  return had;
}

export function go(place = false) {
  const command = plan && commandFor(plan, place);
  dropPlan();
  return command && send(command);
}

/** Keys can outrun the server, so each step waits for the one before and starts where it ended. */
export function step(token, dx, dy) {
  const pressed = performance.now();
  steps = steps.then(async () => {
    if (performance.now() - pressed > STALE_STEP_MS) return;
    const from = lastStep?.token === token ? lastStep.spot : spotOf(token);
    const goal = topLeftWithin(token, from.column + dx, from.row + dy);
    const result = goal.cell !== from.cell && (await send({ ...commandFor({ token, goal, via: [] }), one_step: true }));
    lastStep = result?.cell === goal.cell && token.dataset.cell !== goal.cell ? { token, spot: goal } : null;
    bringIntoView(goal);
  });
}

export function dragToken(token, grabbed) {
  const start = spotOf(token);
  const corner = (spot) => [start.column + spot.x - grabbed.x, start.row + spot.y - grabbed.y];
  const aim = (spot) => {
    plan = { token, goal: topLeftWithin(token, ...corner(spot).map(Math.round)), via: plan?.via ?? [] };
  };
  dropPlan();
  return {
    move(spot, { alt }) {
      hold(token, ...corner(spot));
      aim(spot);
      previewCommand(commandFor(plan, alt));
    },
    async drop(spot, { alt }) {
      aim(spot);
      if (plan.goal.cell === start.cell && !plan.via.length) return this.cancel();
      hold(token, plan.goal.column, plan.goal.row);
      return letGo(token, (await go(alt))?.cell);
    },
    waypoint: addWaypoint,
    cancel() {
      dropPlan();
      letGo(token);
    },
  };
}

export function dragGroup(grabbed) {
  const group = selectedTokens().map((token) => ({ token, ...spotOf(token) }));
  return {
    move(spot) {
      for (const { token, column, row } of group) hold(token, column + spot.x - grabbed.x, row + spot.y - grabbed.y);
    },
    async drop(spot) {
      const [columns, rows] = [Math.round(spot.x - grabbed.x), Math.round(spot.y - grabbed.y)];
      const done = await send({
        type: "shift_tokens",
        tokens: group.map(({ token }) => token.dataset.token),
        columns,
        rows,
      });
      for (const { token, column, row } of group) letGo(token, done && cellSpot(column + columns, row + rows).cell);
    },
    cancel() {
      for (const { token } of group) letGo(token);
    },
  };
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "move-to") return;
  if (target.value.trim()) previewCommand({ type: "move_token", token: target.form.dataset.move, to: target.value });
  else clearPreview();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.move) return;
  event.preventDefault();
  clearPreview();
  if (!(await send({ type: "move_token", token: form.dataset.move, to: form.elements.to.value }))) return;
  form.reset();
  board.focus();
  if (selectedOwnToken()) bringIntoView(spotOf(selectedOwnToken()));
});

document.addEventListener("board:selected", () => plan && plan.token !== selectedOwnToken() && dropPlan());
onUpdate(() => {
  if (lastStep?.token.dataset.cell === lastStep?.spot.cell) lastStep = null;
  if (plan && !plan.token.isConnected) dropPlan();
});

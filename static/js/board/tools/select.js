// The everyday tool: picking things up, moving tokens, opening doors and reading cover.

import { aimPower } from "../../combat/casting.js";
import { actorId } from "../../combat/fight.js";
import { aimAt, dropTarget, targetId } from "../../combat/target.js";
import { send } from "../../common/server.js";
import { isGm, mayAct, spotOf } from "../board.js";
import { screenPoint } from "../camera.js";
import { hold, letGo } from "../motion.js";
import { dragGroup, dragToken, dropPlan, go, plannedGoal, planTo } from "../moving.js";
import { boxBetween, clearPreview, previewMeasure, sketch } from "../preview.js";
import { select, selectedIds, selectedOwnToken, selectedTokens, toggleToken } from "../selection.js";
import { useTool } from "../toolbox.js";

let showingCover = false;

const tokenAt = (target) => target.closest("#tokens [data-token]");

function showCover(token) {
  const [viewer, ...others] = selectedTokens();
  const wanted = Boolean(token && viewer && token !== viewer && !others.length);
  if (wanted) previewMeasure(viewer.dataset.cell, token.dataset.cell);
  else if (showingCover) clearPreview();
  showingCover = wanted;
  return wanted;
}

document.addEventListener("board:selected", () => selectedTokens().length || showCover(null));

/** In a fighter's turn, a tap on another side's token aims at it, unless some other token is in hand. */
function attackerOf(token) {
  const actor = mayAct && document.getElementById(`token-${actorId()}`);
  const isInHand = selectedTokens().every((selected) => selected === actor);
  return actor && isInHand && actor.dataset.side !== token.dataset.side ? actor.dataset.token : null;
}

function tapToken(token, { shift, touch }) {
  dropPlan();
  if (shift && isGm) return toggleToken(token.dataset.token);
  const attacker = attackerOf(token);
  // The GM's second tap on a target takes it in hand instead.
  if (attacker && !(isGm && targetId() === token.dataset.token)) {
    showCover(null);
    select("token", [attacker]);
    return aimAt(attacker, { target: token.dataset.token });
  }
  if (!token.matches(".mine") && selectedOwnToken() && showCover(token)) return undefined;
  // A finger can't point without pressing, so its tap also reads cover from the token selected before.
  showCover(touch ? token : null);
  return select("token", [token.dataset.token]);
}

/** A token beside a door covers half of it, and the browser steers a finger to the token from the other half too. */
function doorAt(spot, target) {
  const token = tokenAt(target);
  if (!token) return target.closest("[data-door]");
  const under = document.elementsFromPoint(...screenPoint(spot));
  if (token !== selectedOwnToken() && under.some(tokenAt)) return null;
  return under.map((element) => element.closest("[data-door]")).find(Boolean);
}

function tapDoor(door, { shift }) {
  if (isGm && (shift || door.hasAttribute("data-guarded"))) return select("wall", [door.dataset.door]);
  return send({ type: "set_door", door: door.dataset.door, open: !door.matches(".ajar") });
}

export function pickMarker(target, kinds) {
  const kind = kinds.find((name) => target.closest(`[data-${name}]`));
  if (kind) select(kind, [target.closest(`[data-${kind}]`).dataset[kind]]);
  return kind;
}

export function dragMarker(target) {
  const marker = isGm && mayAct && target.closest("[data-light], [data-pin]");
  if (!marker) return null;
  const kind = marker.dataset.light ? "light" : "pin";
  return {
    move: ({ x, y }) => hold(marker, x, y),
    drop: ({ point }) => send({ type: `edit_${kind}`, [kind]: marker.dataset[kind], point }).then(() => letGo(marker)),
    cancel: () => letGo(marker),
  };
}

function dragBox(start) {
  const between = (value, one, other) => value >= Math.min(one, other) && value <= Math.max(one, other);
  return {
    move: (spot) => sketch(boxBetween(start, spot)),
    drop(end) {
      const caught = [...document.querySelectorAll("#tokens > g")].filter((token) => {
        const { column, row } = spotOf(token);
        const half = token.dataset.size / 2;
        return between(column + half, start.x, end.x) && between(row + half, start.y, end.y);
      });
      select(
        "token",
        caught.map((token) => token.dataset.token),
      );
      useTool("select");
    },
    cancel: clearPreview,
  };
}

export const selectTools = {
  select: {
    hover: (_spot, { target }) => plannedGoal() || showCover(tokenAt(target)),
    leave: () => plannedGoal() || showCover(null),
    cancel: dropPlan,
    tap(spot, how) {
      if (aimPower(tokenAt(how.target), spot.point)) return undefined;
      const [token, door] = [tokenAt(how.target), mayAct && doorAt(spot, how.target)];
      if (token && !door) return tapToken(token, how);
      showCover(null);
      if (dropTarget()) return undefined;
      if (door) return tapDoor(door, how);
      // With a mouse the GM drags, and a click on the ground is for letting go.
      const plans = mayAct && selectedOwnToken() && (!isGm || how.touch);
      if (pickMarker(how.target, ["pile", "pin", "light", "region", ...(plans ? [] : ["template"])])) return undefined;
      if (!plans) return (isGm && pickMarker(how.target, ["stairs"])) || select();
      return plannedGoal()?.cell === spot.cell ? go() : planTo(selectedOwnToken(), spot);
    },
    grab(spot, { target, shift }) {
      const token = mayAct && tokenAt(target);
      if (!token) return shift && isGm ? dragBox(spot) : dragMarker(target);
      if (!token.matches(".mine")) return null;
      showCover(null);
      const chosen = selectedIds("token");
      if (chosen.length > 1 && chosen.includes(token.dataset.token)) return dragGroup(spot);
      select("token", [token.dataset.token]);
      return dragToken(token, spot);
    },
  },
  lasso: {
    tap: (_spot, { target }) => tokenAt(target) && toggleToken(tokenAt(target).dataset.token),
    grab: (spot, { target }) => (tokenAt(target)?.hasAttribute("data-ui-selected") ? dragGroup(spot) : dragBox(spot)),
  },
};

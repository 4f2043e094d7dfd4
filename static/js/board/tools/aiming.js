// The ruler, the templates, and picking a target.

import { aimAt } from "../../combat/target.js";
import { send } from "../../common/server.js";
import { spotOf } from "../board.js";
import { clearPreview, previewCommand, previewMeasure } from "../preview.js";
import { select, selectedOwnToken, selectedTokens } from "../selection.js";
import { options, useTool } from "../toolbox.js";

/** Where the ruler, or a cone with no token, starts. */
let origin = null;
let rulerIsPinned = false;

function forgetOrigin() {
  origin = null;
  rulerIsPinned = false;
}

const isAimed = () => ["cone", "line"].includes(options().shape);

function templateAt({ point }) {
  const { shape, radius } = options();
  const user = selectedOwnToken() ? { token: selectedOwnToken().dataset.token } : { cell: origin?.cell };
  return { type: "place_template", shape, at: point.map((value) => Math.round(value * 16) / 16), radius, ...user };
}

async function placeTemplate(spot) {
  const result = await send(templateAt(spot));
  if (!result) return;
  useTool("select");
  select("template", [result.template]);
}

export const aimingTools = {
  measure: {
    cancel: forgetOrigin,
    hover(spot) {
      const [token] = selectedTokens();
      const start = origin ?? (token && spotOf(token));
      if (start && !rulerIsPinned) previewMeasure(start.cell, spot.cell);
    },
    tap(spot) {
      rulerIsPinned = origin !== null && !rulerIsPinned;
      if (!rulerIsPinned) origin = spot;
      previewMeasure(origin.cell, spot.cell);
    },
    grab(start) {
      [origin, rulerIsPinned] = [start, true];
      const move = (spot) => previewMeasure(start.cell, spot.cell);
      return { move, drop: move, cancel: clearPreview };
    },
  },
  target: {
    tap({ point }, { target }) {
      const token = target.closest("#tokens [data-token]");
      if (!selectedOwnToken()) return token?.matches(".mine") && select("token", [token.dataset.token]);
      if (token === selectedOwnToken()) return undefined;
      useTool("select");
      return aimAt(selectedOwnToken().dataset.token, token ? { target: token.dataset.token } : { at: point.join() });
    },
  },
  template: {
    cancel: forgetOrigin,
    leave: clearPreview,
    hover: (spot) => previewCommand(templateAt(spot)),
    tap(spot) {
      if (isAimed() && !selectedOwnToken() && !origin) origin = spot;
      else placeTemplate(spot);
    },
    grab(start) {
      if (isAimed()) origin = start;
      return { move: this.hover, drop: placeTemplate, cancel: clearPreview };
    },
  },
};

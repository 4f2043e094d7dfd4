// Pings, freehand lines and labels.

import { send } from "../../common/server.js";
import { UNIT } from "../board.js";
import { cellPixels, screenPoint } from "../camera.js";
import { clearPreview, sketch } from "../preview.js";
import { options, useTool } from "../toolbox.js";

const MOST_POINTS = 2000;

/** A drag that gathers the spots it passes, a few pixels apart. */
export function stroke(start, show, finish) {
  const spots = [start];
  return {
    move(spot) {
      const from = spots.at(-1);
      const [dx, dy] = [spot.x - from.x, spot.y - from.y];
      if (Math.hypot(dx, dy) * cellPixels() < 3 || spots.length >= MOST_POINTS) return;
      spots.push(spot);
      show(spots);
    },
    drop: () => finish(spots).finally(clearPreview),
    cancel: clearPreview,
  };
}

export const pointsOf = (spots) => spots.map((spot) => spot.point);

const drawingUnder = (spot) =>
  document.elementFromPoint(...screenPoint(spot))?.closest("[data-drawing]")?.dataset.drawing;
const erase = (spots) =>
  send({ type: "erase_drawings", drawings: [...new Set(spots.map(drawingUnder))].filter(Boolean) });

function draw(spots) {
  const { mode, text, ...style } = options();
  if (mode === "erase") return erase(spots);
  return send({ type: "draw", points: pointsOf(spots), text: mode === "label" ? text : "", ...style });
}

function showStroke(spots) {
  const { mode, colour } = options();
  const d = `M${spots.map(({ x, y }) => `${x * UNIT} ${y * UNIT}`).join("L")}`;
  sketch(["path", { class: `stroke ${mode === "erase" ? "slate" : colour}`, d }]);
}

export const pointingTools = {
  ping: {
    tap({ point }) {
      send({ type: "ping", at: point, ...options() });
      useTool("select");
    },
  },
  draw: {
    tap(spot) {
      if (options().mode === "label" && !options().text.trim())
        document.querySelector("[data-options=draw] [name=text]").focus();
      else draw([spot]);
    },
    grab: (start) => (options().mode === "label" ? null : stroke(start, showStroke, draw)),
  },
};

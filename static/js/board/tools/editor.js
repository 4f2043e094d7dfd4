// The GM's tools that shape the map: regions, ground, walls and the picture's grid.

import { send } from "../../common/server.js";
import { spotAt, UNIT } from "../board.js";
import { boxBetween, clearPreview, previewCommand, sketch } from "../preview.js";
import { select, selectedIds, selectWallAt } from "../selection.js";
import { options, useTool } from "../toolbox.js";
import { pointsOf, stroke } from "./pointing.js";

/** The end of the wall last tapped out, from which the next one starts. */
let loose = null;

const commit = (command) => send(command).finally(clearPreview);

/** A drag whose command depends only on where the pointer is now. */
const stretch = (commandAt, finish = commit) => ({
  move: (spot) => previewCommand(commandAt(spot)),
  drop: (spot) => finish(commandAt(spot)),
  cancel: clearPreview,
});

/** A quick brush skips cells between two pointer events. */
function cellsAlong(spots) {
  const cells = spots.flatMap((spot, index) => {
    const from = spots[index - 1] ?? spot;
    const length = Math.ceil(Math.hypot(spot.x - from.x, spot.y - from.y) * 3) + 1;
    const part = (axis, step) => from[axis] + ((spot[axis] - from[axis]) * (step + 1)) / length;
    return Array.from({ length }, (_, step) => spotAt(part("x", step), part("y", step)).cell);
  });
  return [...new Set(cells)];
}

/** A tool that picks cells with a rectangle, a brush or a click in a room. */
function cellTool(fields, finish = commit) {
  const command = (cells) => ({ ...fields(), shape: options().shape, cells });
  return {
    hover: (spot) => previewCommand(command([spot.cell])),
    leave: clearPreview,
    tap: (spot) => finish(command([spot.cell])),
    grab(start) {
      if (options().shape === "room") return null;
      if (options().shape === "rectangle") return stretch((spot) => command([start.cell, spot.cell]), finish);
      return stroke(
        start,
        (spots) => previewCommand(command(cellsAlong(spots))),
        (spots) => finish(command(cellsAlong(spots))),
      );
    },
  };
}

function regionFields() {
  const [[region], { mode }] = [selectedIds("region"), options()];
  if (mode === "new" || (mode === "add" && !region)) return { type: "add_region" };
  return { type: "paint_region", region: region ?? "", erase: mode === "erase" };
}

function groundFields() {
  const { ground, height } = options();
  return ground === "height" ? { type: "paint_height", height: height || 0 } : { type: "paint_ground", ground };
}

async function finishRegion(command) {
  const result = await commit(command);
  if (result?.region) select("region", [result.region]);
}

function wallBetween(start, end) {
  const { kind, snap } = options();
  return { type: "add_walls", points: pointsOf([start, end]), kind, snap };
}

const eraser = (spots) => ({ type: "erase_walls", points: pointsOf(spots) });

const wallModes = {
  draw: {
    hover: (spot) => loose && previewCommand(wallBetween(loose, spot)),
    async tap(spot) {
      const start = loose;
      loose = spot;
      if (!start) return sketch(["path", { class: "outline", d: `M${spot.x * UNIT} ${spot.y * UNIT}h0` }]);
      // A second tap on the same point makes no wall, and ends the line.
      if (!(await commit(wallBetween(start, spot)))?.walls.length) loose = null;
      return undefined;
    },
    grab(start) {
      loose = null;
      return stretch((spot) => wallBetween(start, spot));
    },
  },
  room: { grab: (start) => stretch((spot) => ({ type: "add_room", cells: [start.cell, spot.cell] })) },
  edit: {
    tap: selectWallAt,
    grab: (start) =>
      stretch((spot) => ({ type: "move_wall", start: start.point, end: spot.point, snap: options().snap })),
  },
  erase: {
    tap: (spot) => commit(eraser([spot])),
    grab: (start) =>
      stroke(
        start,
        (spots) => previewCommand(eraser(spots)),
        (spots) => send(eraser(spots)),
      ),
  },
};

function showAlignment(start, end) {
  const [, box] = boxBetween(start, end);
  const across = Number(options().across);
  const lines = Array.from({ length: across }, (_, line) => {
    const [x, y] = [box.x + (box.width * line) / across, box.y + (box.height * line) / across];
    return `M${x} ${box.y}v${box.height}M${box.x} ${y}h${box.width}`;
  });
  sketch(["rect", box], ["path", { class: "guide", d: lines.join("") }]);
}

const byMode = (gesture) => (spot) => wallModes[options().mode][gesture]?.(spot);

export const editorTools = {
  region: cellTool(regionFields, finishRegion),
  ground: cellTool(groundFields),
  walls: {
    hover: byMode("hover"),
    tap: byMode("tap"),
    grab: byMode("grab"),
    cancel() {
      const wasDrawing = loose !== null;
      loose = null;
      return wasDrawing;
    },
  },
  align: {
    grab: (start) => ({
      move: (spot) => showAlignment(start, spot),
      async drop(end) {
        await send({ start: start.point, end: end.point, across: options().across }, "/ui/align");
        useTool("select");
      },
      cancel: clearPreview,
    }),
  },
};

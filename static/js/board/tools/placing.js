// The GM's tools that put something down with a tap.

import { send } from "../../common/server.js";
import { select } from "../selection.js";
import { options, useTool } from "../toolbox.js";
import { dragMarker, pickMarker } from "./select.js";

const tokenForm = document.querySelector("[data-options=token]");
/** The last name that the form filled in by itself, which it may therefore replace. */
let suggestedName = tokenForm?.elements.name.value;
let isSetForMonsters = false;

async function place(command) {
  const result = await send(command);
  if (result) select("token", [result.token]);
  return result;
}

async function addToken(cell) {
  const fields = options();
  if (!(await place({ type: "add_token", ...fields, cell, numbered: true }))) return;
  isSetForMonsters = !fields.seat;
  if (isSetForMonsters) return;
  // A player needs one token, and the monster placed next must not become theirs.
  useTool("select");
  tokenForm.reset();
  suggestedName = tokenForm.elements.name.value;
}

function fitTokenForm(changed) {
  const { name, seat, fighter, size, hidden } = tokenForm.elements;
  if (changed === seat && isSetForMonsters) [fighter.value, size.value, hidden.checked] = ["", "1", false];
  isSetForMonsters &&= changed !== seat;
  if (changed !== seat && (changed !== fighter || name.value !== suggestedName)) return;
  suggestedName = [seat, fighter].find((menu) => menu.value)?.selectedOptions[0].text ?? name.defaultValue;
  name.value = suggestedName;
}

function markerTool(kind) {
  return {
    async tap({ point }, { target }) {
      const result = !pickMarker(target, [kind]) && (await send({ type: `add_${kind}`, at: point, ...options() }));
      if (result) select(kind, [result[kind]]);
    },
    grab: (_spot, { target }) => dragMarker(target),
  };
}

async function addStairs(cell) {
  const result = await send({ type: "add_stairs", ...options(), cell });
  if (result) select("stairs", [result.stairs]);
}

async function linkStairs(cell) {
  const result = await send({ type: "link_stairs", ...options(), cell });
  if (!result) return;
  useTool("select");
  select("stairs", [result.stairs]);
}

export const placingTools = {
  token: {
    tap: ({ cell }) => addToken(cell),
    submit: () => addToken(options().cell),
    changed: fitTokenForm,
  },
  arrive: {
    async tap({ cell }) {
      const { tokens } = options();
      if (await send(tokens ? { type: "send_tokens", tokens, cell } : { type: "bring_players", cell }))
        useTool("select");
    },
  },
  thing: {
    async tap({ cell }) {
      if (await send({ type: "place_item", ...options(), cell })) select("pile", [cell]);
    },
  },
  stairs: {
    tap: ({ cell }, { target }) => pickMarker(target, ["stairs"]) || addStairs(cell),
    submit: () => addStairs(options().cell),
  },
  "link-stairs": {
    tap: ({ cell }) => linkStairs(cell),
    submit: () => linkStairs(options().cell),
  },
  light: markerTool("light"),
  pin: markerTool("pin"),
};

// The GM's tools that put something down with a tap.

import { select } from "../selection.js";
import { send } from "../server.js";
import { options, useTool } from "../toolbox.js";
import { dragMarker, pickMarker } from "./select.js";

async function addToken(cell) {
  const fields = options();
  const result = await send({ type: "add_token", ...fields, cell });
  if (!result) return;
  select("token", [result.token]);
  // A player needs one token; monsters come in packs.
  if (fields.seat) useTool("select");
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

export const placingTools = {
  token: {
    tap: ({ cell }) => addToken(cell),
    submit: () => addToken(options().cell),
    changed(field) {
      const { name } = field.form.elements;
      if (field.name === "seat") name.value = field.value ? field.selectedOptions[0].text : name.defaultValue;
    },
  },
  kept: { tap: ({ cell }) => send({ type: "place_kept", cell, ...options() }) },
  arrive: {
    async tap({ cell }) {
      const { tokens } = options();
      if (await send(tokens ? { type: "send_tokens", tokens, cell } : { type: "bring_players", cell }))
        useTool("select");
    },
  },
  light: markerTool("light"),
  pin: markerTool("pin"),
};

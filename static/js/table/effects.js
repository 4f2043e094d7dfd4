// Playing the dice, shots and outcomes that come with a change. This only times them: the styles move them.

import { sound } from "./sounds.js";

const TUMBLE_MS = 420;
const ACE_MS = 260;
const SHOT_MS = 280;
const STAGGER_MS = 70;
const LINGER_MS = 1900;
const MOST_AT_ONCE = 3;
const stage = document.getElementById("effects");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let follow = () => {};

function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
}

const startAt = (element, ms) => setVariables(element, { at: `${stillness.matches ? 0 : ms}ms` });
const pair = (text) => text.split(" ").map(Number);

/** Gives the time at which the last die lands. Dice fall together, and each ace's next die after it. */
function throwDice(throws, start) {
  let end = start;
  for (const [index, one] of throws.entries()) {
    const isBrief = one.matches(".brief");
    const begins = isBrief ? start + index * STAGGER_MS : end;
    let aces = 0;
    for (const die of one.querySelectorAll(".thrown")) {
      for (const [turn, face] of [...die.children].entries()) startAt(face, begins + turn * (ACE_MS + TUMBLE_MS / 2));
      aces = Math.max(aces, die.childElementCount - 1);
    }
    end = isBrief ? begins + STAGGER_MS : begins + TUMBLE_MS + aces * (ACE_MS + TUMBLE_MS / 2);
    startAt(one, begins);
    setVariables(one, { lands: `${stillness.matches ? 0 : end}ms` });
    if (!("secret" in one.dataset) && !(isBrief && index)) sound("dice", begins);
  }
  return end;
}

/** Gives the time at which the last has started. */
function place(elements, start) {
  for (const [index, element] of elements.entries()) {
    const { at, to = at, size = 1, angle } = element.dataset;
    const [[x, y], [toX, toY]] = [pair(at), pair(to)];
    const heading = angle ?? (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    setVariables(element, { x, y, size, far: Math.hypot(toX - x, toY - y), angle: `${heading}deg` });
    startAt(element, start + index * STAGGER_MS);
  }
  return start + Math.max(0, elements.length - 1) * STAGGER_MS;
}

function flipCards(dealt) {
  const rows = [...document.querySelectorAll("#strip [data-tokens]")];
  const fresh = rows.filter((row) => row.dataset.tokens.split(" ").some((id) => dealt.includes(id)));
  sound("card");
  if (stillness.matches) return;
  for (const [index, row] of fresh.entries()) {
    const timing = { duration: 320, delay: Math.min(index * STAGGER_MS, 900), easing: "ease-out", fill: "backwards" };
    row.querySelector(".card")?.animate({ transform: ["perspective(90px) rotateY(90deg)", "none"] }, timing);
  }
}

function play(effects) {
  const all = (selector) => [...effects.querySelectorAll(selector)];
  const [shots, blasts] = [all(".shot"), all(".blast")];
  let time = throwDice(all(".throw:not([data-damage])"), 0);
  if (shots.length) time = place(shots, time) + SHOT_MS;
  if (blasts.length) sound("blast", time);
  time = throwDice(all(".throw[data-damage]"), place(blasts, time));
  if (all(".hurt").length) sound("hit", time);
  time = place(all(".rising"), time);
  if (effects.dataset.dealt) flipCards(effects.dataset.dealt.split(" "));
  setVariables(effects, { ends: `${time + LINGER_MS}ms` });
  follow(effects);
  effects.toggleAttribute("data-playing", true);
  setTimeout(() => effects.remove(), time + LINGER_MS);
}

function playNew() {
  for (const effects of [...stage.querySelectorAll(":scope > :not([data-playing])")].slice(-MOST_AT_ONCE))
    play(effects);
  for (const tray of [...stage.querySelectorAll(".tray")].slice(0, -1)) tray.remove();
  while (stage.childElementCount > MOST_AT_ONCE) stage.firstElementChild.remove();
}

/** Keeps effects on their cells, and the dice above the dock. `lens` gives where the map's corner is, and a cell's side, in pixels. */
export function keepOnMap(lens) {
  follow = (effects) => {
    const [plane, [left, top, cell]] = [effects.querySelector(".on-map"), lens()];
    if (plane) setVariables(plane, { left: `${left}px`, top: `${top}px`, cell: `${cell}px` });
  };
  const [dock, caption] = ["dock", "ticker"].map((id) => document.getElementById(id));
  const observer = new ResizeObserver(() =>
    setVariables(stage, {
      "dock-height": `${dock.offsetHeight + 10}px`,
      "caption-height": `${caption.offsetHeight}px`,
    }),
  );
  for (const element of [dock, caption]) observer.observe(element);
  new MutationObserver(() => caption.toggleAttribute("data-ui-dice", Boolean(stage.querySelector(".tray")))).observe(
    stage,
    { childList: true },
  );
  document.addEventListener("board:moved", () => {
    for (const effects of stage.children) follow(effects);
  });
}

/** For a page with no map: keeps the dice over `pane`, clear of the journal and the questions under it. */
export function keepDiceOver(pane) {
  new ResizeObserver(() =>
    setVariables(stage, { "dock-height": `${innerHeight - pane.getBoundingClientRect().bottom}px` }),
  ).observe(pane);
}

// After the frame that shows the change itself, so that neither makes the other a long task.
document.addEventListener("board:updated", () => {
  // A hidden tab would save them up, and show them all on its return.
  if (document.hidden) stage.replaceChildren();
  else if (stage.firstElementChild) requestAnimationFrame(() => setTimeout(playNew));
});

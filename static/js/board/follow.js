// Where the map goes by itself: to a fight as it starts, after the turn, and to whom a card or a question is about.

import "../table/rail.js";
import { isPast } from "../table/timeline.js";
import { board, isGm, mayAct, onUpdate, spotOf } from "./board.js";
import { frame, glideThrough, handMovedAt, measure, reveal, shownScene } from "./camera.js";

/** After a pan or a zoom by hand, the map stays put for this long. */
const REST_MS = 10_000;
/** The attacker and the target on this turn's last card. They stay in view through the questions that follow it. */
let aimedAt = [];
let wokenAt = 0;
let isPressed = false;
let cells = new Map();
let sceneOfCells;
let framedScene;
let lastActor;
let lastQuestion;
/** Gives the areas that the dock must leave in view as it changes its height. */
let held = null;
let heldSince = 0;

const tokenOf = (id) => document.getElementById(`token-${id}`);
const actorOf = () => tokenOf(document.querySelector("#strip [aria-current]")?.dataset.of);
const ownToken = () => (isGm ? null : document.querySelector("#tokens .mine"));
const isResting = () => isPressed || (handMovedAt > wokenAt && performance.now() - handMovedAt < REST_MS);

function areaOf(token) {
  const [{ column, row }, size] = [spotOf(token), Number(token.dataset.size)];
  return { left: column, top: row, right: column + size, bottom: row + size };
}

const areasOf = (tokens) => tokens.filter((token) => token?.isConnected).map(areaOf);

function hold(areas) {
  [held, heldSince] = [areas, performance.now()];
  reveal(held(), 1);
}

/** Shows the tokens with these ids, and an area besides, for as long as a card is open. */
export function showAim(ids, area) {
  aimedAt = ids;
  measure();
  hold(() => [...areasOf(ids.map(tokenOf)), ...(area ? [area] : [])]);
}

/** Or, if it is too spread out to be read, this seat's part in it. */
function frameFight() {
  const ids = [...document.querySelectorAll("#strip [data-tokens]")].flatMap((one) => one.dataset.tokens.split(" "));
  const fighters = areasOf(ids.map(tokenOf));
  if (!fighters.length) return;
  framedScene = shownScene;
  const actor = actorOf();
  frame(fighters, areasOf([actor?.matches(".mine") ? actor : (ownToken() ?? actor)])[0] ?? fighters[0]);
}

function followQuestion() {
  const question = document.querySelector("#prompts .mine") ?? document.querySelector("#prompts .prompt");
  if (question && question.id !== lastQuestion && !isResting())
    hold(() => areasOf([actorOf(), ...[...question.dataset.tokens.split(" "), ...aimedAt].map(tokenOf)]));
  lastQuestion = question?.id;
}

/** The first token that stands elsewhere than at the last update. Coming from another scene is not a move. */
function findMover() {
  const before = sceneOfCells === shownScene ? cells : new Map();
  sceneOfCells = shownScene;
  let mover;
  cells = new Map();
  for (let token = document.getElementById("tokens").firstElementChild; token; token = token.nextElementSibling) {
    const cell = token.getAttribute("data-cell");
    if ((before.get(token.id) ?? cell) !== cell) mover ??= token;
    cells.set(token.id, cell);
  }
  return mover;
}

function follow() {
  const mover = findMover();
  const actor = actorOf();
  const isNewTurn = actor !== lastActor;
  lastActor = actor;
  if (isNewTurn) aimedAt = [];
  const isWatching = !mayAct || isPast() || (!isGm && actor && !actor.matches(".mine"));
  if (!document.body.hasAttribute("data-fight")) framedScene = undefined;
  else if (framedScene !== shownScene) return isPressed || frameFight();
  if (mover?.matches(".mine") && !isGm && !isWatching) return reveal([areaOf(mover)], 2.5);
  // A group's moves and the end of its turn come in one message. Whoever is next has the last word.
  const centres = areasOf([isWatching ? mover : null, isNewTurn ? actor : null]);
  if (!centres.length || isResting()) return undefined;
  return glideThrough(() => {
    for (const centre of centres) reveal([centre], 3);
  });
}

onUpdate(() => {
  follow();
  followQuestion();
});

const dock = document.getElementById("dock");
let width;
const resizing = new ResizeObserver(() => {
  if (!dock.querySelector(".target, .prompt")) held = null;
  const isTurned = width !== undefined && width !== innerWidth;
  width = innerWidth;
  if (isTurned && document.body.hasAttribute("data-fight")) frameFight();
  if (held && !isPressed && dock.offsetParent && (isTurned || handMovedAt < heldSince)) reveal(held(), 1);
});
for (const element of [dock, board]) resizing.observe(element);

for (const type of ["pointerdown", "pointerup", "pointercancel"])
  board.addEventListener(type, () => {
    isPressed = type === "pointerdown";
  });

// Whoever acts from the dock has done looking around.
dock.addEventListener("click", () => {
  wokenAt = performance.now();
});

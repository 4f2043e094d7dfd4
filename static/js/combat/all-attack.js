// The card on which a group's attack is proposed, adjusted and confirmed.

import { board, onUpdate } from "../board/board.js";
import { areaOfDrawing } from "../board/camera.js";
import { showAim } from "../board/follow.js";
import { showCardPicture } from "../board/preview.js";
import { latestFragment, send, swap } from "../common/server.js";
import { dropTarget } from "./target.js";

const holder = document.getElementById("all-attack");
const picture = document.getElementById("group-plan");
const fetchCard = latestFragment();
/** What has been adjusted, as last asked for; null while the card is closed. */
let asked = null;
/** Settles when the card has caught up with the last change of its fields. */
let redrawn = null;

const rows = () => [...holder.querySelectorAll("[data-token]")];
const field = (row, name) => row.querySelector(`[name=${name}]`);
const joined = (list, read) => list.map(read).join(",");

async function showCard() {
  const html = await fetchCard(asked && `/ui/all-attack?${asked}`);
  if (html === null) return;
  showCardPicture(html, picture);
  if (html) return swap(html, holder, "innerMorph");
  asked = null;
  holder.replaceChildren();
}

function close() {
  asked = null;
  showCard();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-all-attack]")) {
    dropTarget();
    asked = new URLSearchParams();
    redrawn = showCard().then(() => asked && showAim([], areaOfDrawing(picture)));
  } else if (target.closest("#all-attack [data-closes]")) close();
});

holder.addEventListener("change", ({ target }) => {
  if (target.name === "target") target.closest("[data-token]").dataset.wishedTarget = target.value;
  const leftOut = rows().filter((row) => !field(row, "included").checked);
  asked = new URLSearchParams({
    tokens: joined(rows(), (row) => row.dataset.token),
    targets: joined(rows(), (row) => row.dataset.wishedTarget),
    cells: joined(rows(), (row) => field(row, "cell").value.trim()),
    left_out: joined(leftOut, (row) => row.dataset.token),
  });
  redrawn = showCard();
});

holder.addEventListener("submit", async (event) => {
  event.preventDefault();
  await redrawn;
  // Enter in a cell's field adjusts the plan, and must not confirm it unseen.
  if (!asked || document.activeElement.name === "cell") return;
  const chosen = rows().filter((row) => field(row, "included").checked);
  const [tokens, targets, cells] = ["token", "target", "cell"].map((name) => chosen.map((row) => row.dataset[name]));
  close();
  board.focus();
  send({ type: "all_attack", tokens, targets, cells });
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && asked && close());
onUpdate(() => asked && showCard());

// The party strip: a coin drops for everyone when a hero gains a Benny.

import { onUpdate } from "../board/board.js";

let bennies = new Map();
let moment;

function showGain(hero, count) {
  hero.parentElement.scrollTo({ left: hero.offsetLeft - hero.parentElement.clientWidth / 2 });
  const { left, width, bottom } = hero.getBoundingClientRect();
  // A phone hides the strip during a fight.
  if (!width) return;
  const coin = Object.assign(document.createElement("span"), { className: "benny-given", ariaHidden: "true" });
  coin.append(hero.querySelector(".benny .icon").cloneNode(true), `+${count}`);
  Object.assign(coin.style, { left: `${left + width / 2}px`, top: `${bottom - 6}px` });
  document.body.append(coin);
  setTimeout(() => coin.remove(), 1800);
}

onUpdate(() => {
  const heroes = [...document.querySelectorAll("#party .hero")];
  // Going back in time returns the Bennies that were spent, which is no gain.
  const shown = Number(document.body.dataset.moment ?? Infinity);
  if (shown < moment) bennies.clear();
  moment = shown;
  for (const hero of heroes) {
    const gained = Number(hero.dataset.bennies) - bennies.get(hero.id);
    if (gained > 0) showGain(hero, gained);
  }
  bennies = new Map(heroes.map((hero) => [hero.id, Number(hero.dataset.bennies)]));
});

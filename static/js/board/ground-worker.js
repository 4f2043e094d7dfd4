// Keeps the ground and smooths its outlines off the page's thread, where that would make a gesture stutter.

import { GroundPaths } from "./ground-paths.js";

let ground;

addEventListener("message", ({ data: { isWhole, numbers, isPainted } }) => {
  if (isWhole) ground = new GroundPaths();
  const paths = ground.change(...numbers);
  if (!isPainted) postMessage({ isWhole, ...paths });
});

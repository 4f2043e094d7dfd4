// Reading what `app/render/ground/message.py` sends into SVG paths. It touches no page, so a worker can run it.

import { cornerAt, flipped, outlines, union } from "./corners.js";
import { smoothPath } from "./smoothing.js";

const CHUNK_UNITS = 4096;
/** Around any board. The outlines of the ground in view are holes in it. */
const EVERYWHERE = "M-512-512H131072V131072H-512z";

/** Gives a function that reads the next signed Exp-Golomb code. */
function numbersIn(base64) {
  const bytes = atob(base64);
  let position = 0;
  const bit = () => (bytes.charCodeAt(position >> 3) >> (7 - (position++ & 7))) & 1;
  return () => {
    let zeros = 0;
    while (!bit()) if (++zeros > 52) throw new RangeError("The ground's message ends early");
    let code = 1;
    while (zeros--) code = 2 * code + bit();
    return code % 2 ? (1 - code) / 2 : code / 2;
  };
}

function readCorners(next, count) {
  const several = (length) => Array.from({ length }, next);
  const lengths = several(count).map(several);
  let [left, top] = [0, 0];
  return lengths.map((ofArea) => {
    const corners = [];
    for (const length of ofArea) {
      left += next();
      top += next();
      let [x, y, dx, dy] = [left, top, 0, 0];
      for (let step = 0; step <= length; step++) {
        dx += next();
        dy += next();
        corners.push(cornerAt(x, y), cornerAt(x + dx, y));
        x += dx;
        y += dy;
      }
      corners.push(cornerAt(x, y), cornerAt(left, y));
    }
    return corners;
  });
}

const areAlike = (ones, others) => ones.length === others.length && ones.every((one, index) => one === others[index]);

export class GroundPaths {
  /** The corners of the floor, of the ground in view and of the gloom. */
  areas = [[], [], []];
  isShaded = false;
  /** The strokes of each chunk's walls. */
  walls = new Map();

  /** The corners of the ground in each colour of light, and in dim light. */
  glows = new Map();

  /** Gives the paths that change: `layers` by their elements' ids, `walls` by their chunks, `glows` by their keys. */
  change(numbers, glowKeys, glowNumbers) {
    const next = numbersIn(numbers);
    const [before, wasShaded] = [this.areas, this.isShaded];
    this.isShaded = next() === 1;
    const changes = readCorners(next, before.length);
    const [inView, gloom] = [1, 2].map((index) => flipped(before[index], changes[index]));
    const floor = flipped(before[0].length ? union(before[0], inView) : [], changes[0]);
    this.areas = [floor, inView, gloom];
    const layers = new Map();
    if (!areAlike(floor, before[0])) layers.set("floor", smoothPath(outlines(floor)));
    if (changes[1].length || this.isShaded !== wasShaded)
      layers.set("remembered", this.isShaded ? EVERYWHERE + smoothPath(outlines(inView)) : "");
    if (changes[2].length) layers.set("gloom", smoothPath(outlines(gloom)));
    return { layers, walls: this.flipWalls(next), glows: glowKeys ? this.flipGlows(glowKeys, glowNumbers) : [] };
  }

  flipGlows(listed, numbers) {
    const keys = listed.split(",");
    const changes = readCorners(numbersIn(numbers), keys.length);
    return keys.map((key, index) => {
      this.glows.set(key, flipped(this.glows.get(key) ?? [], changes[index]));
      return [key, smoothPath(outlines(this.glows.get(key)))];
    });
  }

  flipWalls(next) {
    const [count, factor] = [next(), next()];
    const touched = new Set();
    let [x, y] = [0, 0];
    for (let index = 0; index < count; index++) {
      x += factor * next();
      y += factor * next();
      const stroke = `M${x} ${y}l${factor * next()} ${factor * next()}`;
      const chunk = `${Math.floor(x / CHUNK_UNITS)} ${Math.floor(y / CHUNK_UNITS)}`;
      if (!this.walls.has(chunk)) this.walls.set(chunk, new Set());
      if (!this.walls.get(chunk).delete(stroke)) this.walls.get(chunk).add(stroke);
      touched.add(chunk);
    }
    return new Map([...touched].map((chunk) => [chunk, [...this.walls.get(chunk)].join("")]));
  }
}

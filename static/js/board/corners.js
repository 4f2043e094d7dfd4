// An area of samples, kept as the sorted list of its corners: the points with an odd number of its samples around them.

const ROW = 0x10000;

export const cornerAt = (x, y) => y * ROW + x;

/** Of two sorted lists. */
function inOneOnly(ones, others) {
  const found = [];
  let [one, other] = [0, 0];
  while (one < ones.length && other < others.length) {
    if (ones[one] < others[other]) found.push(ones[one++]);
    else if (others[other] < ones[one]) found.push(others[other++]);
    else [one, other] = [one + 1, other + 1];
  }
  while (one < ones.length) found.push(ones[one++]);
  while (other < others.length) found.push(others[other++]);
  return found;
}

/** The area with another's samples flipped. That one's corners may come in any order. */
export const flipped = (corners, changes) => inOneOnly(corners, Uint32Array.from(changes).sort());

/** Takes both lists of edges in order, and keeps those at which a row enters or leaves either area. */
function edgesOfEither(ones, others) {
  const edges = [];
  for (let [one, other] = [0, 0]; one < ones.length || other < others.length; ) {
    const x = Math.min(ones[one] ?? ROW, others[other] ?? ROW);
    if (ones[one] === x) one += 1;
    if (others[other] === x) other += 1;
    if ((one | other) % 2 !== edges.length % 2) edges.push(x);
  }
  return edges;
}

export function union(...areas) {
  const [read, edges, corners] = [[0, 0], [[], []], []];
  for (let above = []; ; ) {
    const y = Math.floor(Math.min(areas[0][read[0]] ?? Infinity, areas[1][read[1]] ?? Infinity) / ROW);
    if (y === Infinity) return corners;
    areas.forEach((area, index) => {
      const xs = [];
      while (area[read[index]] < (y + 1) * ROW) xs.push(area[read[index]++] % ROW);
      if (xs.length) edges[index] = inOneOnly(edges[index], xs);
    });
    const row = edgesOfEither(...edges);
    for (const x of inOneOnly(above, row)) corners.push(cornerAt(x, y));
    above = row;
  }
}

/** Along a row, corners are joined two by two, and so they are down a column. */
export function* outlines(corners) {
  const partners = new Uint32Array(corners.length);
  const waiting = new Map();
  corners.forEach((corner, index) => {
    const above = waiting.get(corner % ROW) ?? -1;
    waiting.set(corner % ROW, above < 0 ? index : -1);
    if (above < 0) return;
    partners[index] = above;
    partners[above] = index;
  });
  const isDone = new Uint8Array(corners.length / 2);
  for (let first = 0; first < corners.length; first += 2) {
    const outline = [];
    for (let index = first; !isDone[index >> 1]; index = partners[index ^ 1]) {
      isDone[index >> 1] = 1;
      for (const corner of [corners[index], corners[index ^ 1]]) outline.push({ x: corner % ROW, y: corner >>> 16 });
    }
    if (outline.length) yield outline;
  }
}

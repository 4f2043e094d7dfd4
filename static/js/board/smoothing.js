// Outlines of samples as an SVG path, with straight edges where the samples make stairs.

/** Board units to a sample. */
const PITCH = 32;
/** In samples: the most by which the stairs of a straight edge stray from it. */
const TOLERANCE = 0.75;
/** A bend of under 35° between like edges of up to this many samples is part of a curve, such as the rim of a light. */
const CURVE = { cosine: 0.82, longest: 48 };

const gap = (one, other) => Math.abs(one.x - other.x) + Math.abs(one.y - other.y);
const between = (one, other, share, isCorner = false) => ({
  x: one.x + (other.x - one.x) * share,
  y: one.y + (other.y - one.y) * share,
  isCorner,
});

/**
 * A slanted edge passes through the middle of each one-sample step. Two longer edges meet in a true corner, and a
 * level edge that is far longer than the stairs beside it, as along a wall, stays level up to them.
 */
function withoutStairs(outline) {
  const at = (index) => outline[(index + outline.length) % outline.length];
  const lengths = outline.map((here, index) => gap(here, at(index + 1)));
  const lengthAt = (index) => lengths[(index + lengths.length) % lengths.length];
  const points = [];
  for (const [index, length] of lengths.entries()) {
    const along = (distance, isCorner) => points.push(between(at(index), at(index + 1), distance / length, isCorner));
    const [before, after] = [lengthAt(index - 2), lengthAt(index + 2)];
    if (length === 1) along(0.5, false);
    else if (lengthAt(index - 1) > 1) along(0, true);
    else if (length > 4 * before + 4) along(before / 2, true);
    if (lengthAt(index + 1) === 1 && length > 4 * after + 4) along(length - after / 2, true);
  }
  return points;
}

function farthest(points, first, last) {
  const { x, y } = points[first];
  const [dx, dy] = [points[last].x - x, points[last].y - y];
  const squared = dx * dx + dy * dy || 1;
  let [found, most] = [0, TOLERANCE ** 2];
  for (let index = first + 1; index < last; index++) {
    const across = points[index].x - x;
    const down = points[index].y - y;
    const along = Math.max(0, Math.min(1, (across * dx + down * dy) / squared));
    const distance = (across - along * dx) ** 2 + (down - along * dy) ** 2;
    if (distance <= most) continue;
    found = index;
    most = distance;
  }
  return found;
}

/** Douglas and Peucker's method, between each true corner and the next. */
function straightened(points) {
  const start = Math.max(
    0,
    points.findIndex((point) => point.isCorner),
  );
  const ring = [...points.slice(start), ...points.slice(0, start + 1)];
  const ends = [];
  for (let index = ring.length - 1; index > 0; index--)
    if (ring[index].isCorner || index === ring.length - 1) ends.push(index);
  const kept = [];
  for (let first = 0; ends.length; ) {
    const split = farthest(ring, first, ends.at(-1));
    if (split) ends.push(split);
    else {
      first = ends.pop();
      kept.push(ring[first]);
    }
  }
  return kept;
}

const place = ({ x, y }) => `${Math.round(x * PITCH)} ${Math.round(y * PITCH)}`;

function drawn(here, index, points) {
  const [before, after] = [points.at(index - 1), points[(index + 1) % points.length]];
  const [into, onwards] = [before, after].map(({ x, y }) => Math.hypot(x - here.x, y - here.y));
  const dot = (here.x - before.x) * (after.x - here.x) + (here.y - before.y) * (after.y - here.y);
  const [shorter, longer] = [Math.min(into, onwards), Math.max(into, onwards)];
  if (here.isCorner || dot < CURVE.cosine * into * onwards || longer > Math.min(CURVE.longest, 3 * shorter))
    return place(here);
  const reach = shorter / 2;
  return `${place(between(here, before, reach / into))}Q${place(here)} ${place(between(here, after, reach / onwards))}`;
}

/** An SVG path, to be filled by the even-odd rule. */
export function smoothPath(outlines) {
  let path = "";
  for (const outline of outlines) {
    const points = straightened(withoutStairs(outline));
    if (points.length > 2) path += `M${points.map(drawn).join("L")}z`;
  }
  return path;
}

// Outlines of samples as an SVG path, with straight edges where the samples make stairs.

/** Board units to a sample. */
const PITCH = 32;
/** In samples: the most by which the stairs of a straight edge stray from it. */
const TOLERANCE = 0.75;
/** A bend of under 35° between like edges of up to this many samples is part of a curve, such as a cave's wall. */
const CURVE = { cosine: 0.82, longest: 48 };
/** An arc takes the place of at least this many straight edges. */
const LEAST_EDGES_OF_ARC = 3;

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

/** Douglas and Peucker's method, between each true corner and the next. Each point kept lists those that it `passes`. */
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
      const last = ends.pop();
      kept.push({ ...ring[last], passes: ring.slice(first, last + 1) });
      first = last;
    }
  }
  return kept;
}

/** The circle of least squares, by Kåsa's method. */
function circleThrough(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  let [uu, uv, vv, us, vs] = [0, 0, 0, 0, 0];
  for (const { x, y } of points) {
    const u = x - middleX;
    const v = y - middleY;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    us += u * (u * u + v * v);
    vs += v * (u * u + v * v);
  }
  const divisor = 2 * (uu * vv - uv * uv);
  const [x, y] = [middleX + (us * vv - vs * uv) / divisor, middleY + (vs * uu - us * uv) / divisor];
  return { x, y, radius: mean((point) => Math.hypot(point.x - x, point.y - y)) };
}

const isSharp = (before, here, after) =>
  (here.x - before.x) * (after.x - here.x) + (here.y - before.y) * (after.y - here.y) <= 0;

/** The circle that these edges follow, if there is one. The middles count too, or a square would pass for one. */
function circleAlong(edges) {
  if (edges.some((edge, index) => index && isSharp(edges[index - 1].passes[0], edges[index - 1], edge))) return null;
  const points = edges.flatMap(({ passes }) => passes);
  const circle = circleThrough(points);
  const strays = ({ x, y }) => Math.abs(Math.hypot(x - circle.x, y - circle.y) - circle.radius);
  // Where a rim is level, its samples may fall short of it by a whole one.
  const isRound = points.every(
    (point, index) => strays(point) <= TOLERANCE && (!index || strays(between(points[index - 1], point, 0.5)) <= 1),
  );
  return isRound && circle.radius > 4 * TOLERANCE ? circle : null;
}

/** Gives each point that is reached along a circle, as on the rim of a light, that `circle`, and moves it onto it. */
function findArcs(points) {
  for (let first = 0; first < points.length; ) {
    let [circle, end] = [null, first + 1];
    for (let tried = first + LEAST_EDGES_OF_ARC; tried <= points.length; tried++) {
      const found = circleAlong(points.slice(first, tried));
      if (found) [circle, end] = [found, tried];
      // A few short edges may fit badly where more fit well.
      else if (tried > end + 1) break;
    }
    for (let index = first; circle && index < end; index++) {
      const point = points[index];
      point.circle = circle;
      // An arc's end stays, as it may be the start of a level edge.
      if (index === end - 1 && end - first < points.length) break;
      Object.assign(point, between(circle, point, circle.radius / Math.hypot(point.x - circle.x, point.y - circle.y)));
    }
    first = end;
  }
}

const place = ({ x, y }) => `${Math.round(x * PITCH)} ${Math.round(y * PITCH)}`;

function arcTo(here, before) {
  const { x, y, radius } = here.circle;
  const isClockwise = (before.x - x) * (here.y - y) > (before.y - y) * (here.x - x);
  return `A${place({ x: radius, y: radius })} 0 0 ${Number(isClockwise)} ${place(here)}`;
}

function drawn(here, index, points) {
  const [before, after] = [points.at(index - 1), points[(index + 1) % points.length]];
  if (here.circle) return (index ? "" : `M${place(before)}`) + arcTo(here, before);
  return (index ? "L" : "M") + (after.circle ? place(here) : bend(before, here, after));
}

function bend(before, here, after) {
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
    findArcs(points);
    if (points.length > 2) path += `${points.map(drawn).join("")}z`;
  }
  return path;
}

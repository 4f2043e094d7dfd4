// Where each token is drawn, so that none lies under another. app/render/picture/token_places.py does the same.

const key = (column, row) => `${column} ${row}`;

function* cellsOf({ column, row, size }) {
  for (let y = row; y < row + size; y++) for (let x = column; x < column + size; x++) yield [x, y];
}

/** Gives each token a `box`: `x`, `y` and `side`, in cells. The fallen and the big give way to the others. */
export function placeTokens(tokens) {
  const holders = new Map();
  const inOrder = [...tokens].sort((a, b) => a.isDown - b.isDown || a.size - b.size);
  for (const token of inOrder) {
    const free = [...cellsOf(token)].filter((cell) => !holders.has(key(...cell)));
    const isWhole = free.length === token.size ** 2;
    const [x, y] = free[0] ?? [token.column, token.row];
    token.box = { x, y, side: isWhole ? token.size : 1 };
    if (free.length) for (const cell of isWhole ? free : [free[0]]) holders.set(key(...cell), [token]);
    else if (token.isDown) token.box = { x, y: y + 0.45, side: 0.25 };
    else holders.get(key(x, y)).push(token);
  }
  for (const sharers of holders.values()) if (sharers.length > 1) share(sharers);
  return (column, row) => holders.has(key(column, row));
}

function share(tokens) {
  const { x, y, side: whole } = tokens[0].box;
  const across = Math.ceil(Math.sqrt(tokens.length));
  const side = whole / across;
  for (const [index, token] of tokens.entries()) {
    const place = tokens.length === 2 ? index * 3 : index;
    token.box = { x: x + (place % across) * side, y: y + Math.floor(place / across) * side, side };
  }
}

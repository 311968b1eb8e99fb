// Where a puzzle's cells and groups lie, from its `rules` as docs/json.md has them.
// A cell is its index among all the places of the square, row by row.

const SAMURAI_SIDE = 21;
const SAMURAI_GRIDS = [
  [0, 0],
  [0, 12],
  [6, 6],
  [12, 0],
  [12, 12],
];
const HOLE = " ";

export const range = (length) => [...Array(length).keys()];

export const sideOf = (rules) => (rules.layout === "samurai" ? SAMURAI_SIDE : rules.size);

export const cellsOf = (rules) =>
  range(rules.regions.length).filter((place) => rules.regions[place] !== HOLE);

/** Its row and column, from 0. */
export const placeOf = (rules, cell) => [Math.floor(cell / sideOf(rules)), cell % sideOf(rules)];

/** The cell there, or null. */
export function cellAt(rules, row, column) {
  const side = sideOf(rules);
  const isInside = row >= 0 && row < side && column >= 0 && column < side;
  return isInside && rules.regions[row * side + column] !== HOLE ? row * side + column : null;
}

export function neighbourOf(rules, cell, [down, across]) {
  const [row, column] = placeOf(rules, cell);
  return cellAt(rules, row + down, column + across);
}

export function nameOf(rules, cell) {
  const [row, column] = placeOf(rules, cell);
  return `r${row + 1}c${column + 1}`;
}

export function indexOf(rules, name) {
  const [row, column] = name.slice(1).split("c");
  return (row - 1) * sideOf(rules) + (column - 1);
}

/** Each with its `sum`, and its `cells` in order. */
export const cagesOf = (rules) =>
  rules.cages.map(({ sum, cells }) => ({
    sum,
    cells: cells.map((name) => indexOf(rules, name)).sort((one, other) => one - other),
  }));

/** For each square grid, a function that gives the cell at a row and column of its own. */
function gridsOf(rules) {
  const corners = rules.layout === "samurai" ? SAMURAI_GRIDS : [[0, 0]];
  return corners.map(([top, left]) => {
    return (row, column) => cellAt(rules, top + row, left + column);
  });
}

function linesOf(rules) {
  const steps = range(rules.size);
  return gridsOf(rules).flatMap((at) => [
    ...steps.map((row) => steps.map((column) => at(row, column))),
    ...steps.map((column) => steps.map((row) => at(row, column))),
  ]);
}

export function diagonalsOf(rules) {
  if (!rules.diagonals) return [];
  const steps = range(rules.size);
  return gridsOf(rules).flatMap((at) => [
    steps.map((step) => at(step, step)),
    steps.map((step) => at(step, rules.size - 1 - step)),
  ]);
}

export function windowsOf(rules) {
  const side = Math.sqrt(rules.size);
  if (!rules.windows || !Number.isInteger(side)) return [];
  const insets = range(side - 1).map((number) => 1 + number * (side + 1));
  const block = (at, top, left) =>
    range(rules.size).map((step) => at(top + Math.floor(step / side), left + (step % side)));
  return gridsOf(rules).flatMap((at) =>
    insets.flatMap((top) => insets.map((left) => block(at, top, left))),
  );
}

export const regionOf = (rules, cell) =>
  cellsOf(rules).filter((other) => rules.regions[other] === rules.regions[cell]);

/** The other cells that may not hold the same digit as this one. */
export function peersOf(rules, cell) {
  const cages = cagesOf(rules).map((cage) => cage.cells);
  const groups = [...linesOf(rules), ...diagonalsOf(rules), ...windowsOf(rules), ...cages];
  const own = [regionOf(rules, cell), ...groups.filter((group) => group.includes(cell))];
  return [...new Set(own.flat())].filter((other) => other !== cell);
}

/** "even", "odd" or undefined. */
export const parityOf = (rules, cell) =>
  ["even", "odd"].find((parity) => rules[parity].includes(nameOf(rules, cell)));

// A puzzle's ruling, walls, cages and diagonals, each as an SVG path. Lengths are in cells.

import { cagesOf, cellsOf, diagonalsOf, neighbourOf, placeOf } from "../work/rules.js";

const CAGE_INSET = 0.07;
// Steps down and across to each neighbour.
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export const rulingPath = (rules) => edgesPath(rules, () => true);

export const wallPath = (rules) =>
  edgesPath(rules, (cell, other) => rules.regions[cell] !== rules.regions[other]);

/** `isDrawn` is given a cell and its neighbour, which is null at the border. */
function edgesPath(rules, isDrawn) {
  const edgesOf = (cell) =>
    SIDES.filter((side) => isDrawn(cell, neighbourOf(rules, cell, side))).map((side) =>
      stroke(rules, cell, side, 0.5, () => 0.5),
    );
  return cellsOf(rules).flatMap(edgesOf).join("");
}

export function cagePath(rules) {
  const outlineOf = ({ cells }) => cells.flatMap((cell) => outlineIn(rules, cell, cells));
  return cagesOf(rules).flatMap(outlineOf).join("");
}

/** The stretches of a cage's outline that lie in one of its cells. */
function outlineIn(rules, cell, cage) {
  const isInCage = (step) => cage.includes(neighbourOf(rules, cell, step));
  return SIDES.filter((side) => !isInCage(side)).map((side) => {
    const reach = (along) => {
      if (!isInCage(along)) return 0.5 - CAGE_INSET;
      const isInnerCorner = isInCage([along[0] + side[0], along[1] + side[1]]);
      return isInnerCorner ? 0.5 + CAGE_INSET : 0.5;
    };
    return stroke(rules, cell, side, 0.5 - CAGE_INSET, reach);
  });
}

/** A line so far `out` from a cell's middle towards a side. `reach` gives its length each way. */
function stroke(rules, cell, [down, across], out, reach) {
  const [row, column] = placeOf(rules, cell);
  const end = (along) => [
    column + 0.5 + across * out + along[1] * reach(along),
    row + 0.5 + down * out + along[0] * reach(along),
  ];
  return `M${end([across, down])}L${end([-across, -down])}`;
}

export function diagonalPath(rules) {
  const cornerToCorner = (cells) => {
    const [top, first] = placeOf(rules, cells[0]);
    const [bottom, last] = placeOf(rules, cells.at(-1));
    const [start, end] = first < last ? [first, last + 1] : [first + 1, last];
    return `M${start},${top}L${end},${bottom + 1}`;
  };
  return diagonalsOf(rules).map(cornerToCorner).join("");
}

// Changes to a draft of the rules. Each gives a new draft, which `desk` judges afterwards.

import { nameOf } from "./rules.js";

const NO_SUM = 0;

export const switched = (draft, rule) => ({ ...draft, [rule]: !draft[rule] });

/** `parity` is "even" or "odd". A cell that has it already loses it. */
export function withParity(draft, cell, parity) {
  const name = nameOf(draft, cell);
  const without = (names) => names.filter((each) => each !== name);
  const cleared = { ...draft, even: without(draft.even), odd: without(draft.odd) };
  if (draft[parity].includes(name)) return cleared;
  return { ...cleared, [parity]: [...cleared[parity], name] };
}

export function inRegionOf(draft, cell, other) {
  const regions = [...draft.regions];
  regions[cell] = regions[other];
  return { ...draft, regions: regions.join("") };
}

export const cageAt = (draft, cell) =>
  draft.cages.find((cage) => cage.cells.includes(nameOf(draft, cell)));

/** With `cell` moved to the cage of `other`. A cell that is in none gets a new one. */
export function inCageOf(draft, cell, other) {
  const name = nameOf(draft, cell);
  const rest = withoutCell(draft, name);
  const target = cageAt(rest, other) ?? { sum: NO_SUM, cells: [nameOf(draft, other)] };
  const joined = { ...target, cells: [...new Set([...target.cells, name])] };
  return { ...rest, cages: [...rest.cages.filter((cage) => cage !== target), joined] };
}

function withoutCell(draft, name) {
  const cages = draft.cages
    .map((cage) => ({ ...cage, cells: cage.cells.filter((each) => each !== name) }))
    .filter((cage) => cage.cells.length);
  return { ...draft, cages };
}

export function withoutCage(draft, cell) {
  const own = cageAt(draft, cell);
  return { ...draft, cages: draft.cages.filter((cage) => cage !== own) };
}

/** The sum is kept as it was typed, possible or not, so that `desk` can say what is wrong. */
export function withSum(draft, cell, sum) {
  const cells = cageAt(draft, cell)?.cells ?? [nameOf(draft, cell)];
  return { ...draft, cages: [...withoutCage(draft, cell).cages, { sum, cells }] };
}

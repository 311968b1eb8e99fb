// Where pencil marks stand in their cell: as on a keypad, and clear of a cage's sum.

// In pixels, of a mark in the smallest type that the page uses:
const MARK_WIDTH = 8;
const WIDE_MARK_WIDTH = 14; // of two characters
const MARK_HEIGHT = 10.5;
const SMALLEST_TYPE = 11;
const INSET = 0.055; // of the cell, on each side

/** `least` is the smallest cell, in pixels, in which the marks can be read. */
export function padOf({ size, symbols, cages }) {
  // A killer's pad is one wider, and leaves most of its top row to the sum.
  const across = Math.max(3, Math.ceil(Math.sqrt(size))) + (cages.length ? 1 : 0);
  const skipped = cages.length ? across - 1 : 0;
  const down = Math.max(3, Math.ceil((skipped + size) / across));
  const isWide = symbols.some((symbol) => symbol.length > 1);
  const width = isWide ? WIDE_MARK_WIDTH : MARK_WIDTH;
  const inner = 1 - 2 * INSET;
  const least = Math.ceil(Math.max(across * width, down * MARK_HEIGHT) / inner);

  /** The row and column of the digit with this index. */
  const keyOf = (index) => [Math.floor((skipped + index) / across), (skipped + index) % across];

  /** The middle of that key, in cells from the cell's top left. */
  function spotOf(index) {
    const [row, column] = keyOf(index);
    return [INSET + (inner * (column + 0.5)) / across, INSET + (inner * (row + 0.5)) / down];
  }

  const style = { across, down, inset: `${100 * INSET}%`, "mark-type": SMALLEST_TYPE / least };
  return { least, isWide, keyOf, spotOf, style };
}

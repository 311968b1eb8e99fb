// What a puzzle means for each cell, and in words.

export const cellName = (index) => `r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`;
export const cellIndex = (name) => 9 * (name[1] - 1) + (name[3] - 1);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const answered = (puzzle) => ["solved", "complete"].includes(puzzle.status);

const digitAt = (grid, index) => (grid && grid[index] !== "." ? grid[index] : "");

/** `revealed` maps the indexes of cells the player asked for to their digits. */
export function describeCells(puzzle, revealed, selected) {
  return Array.from({ length: 81 }, (_, index) => {
    const name = cellName(index);
    const given = digitAt(puzzle.givens, index), entry = digitAt(puzzle.entries, index);
    const next = puzzle.hint?.cell === name && puzzle.hint.digit;
    const known = given ? "" : digitAt(puzzle.solution, index) || revealed.get(index) || (next ? `${next}` : "");
    const flags = {
      given, entry, next,
      answer: known && !entry,
      wrong: puzzle.mistakes.includes(name) || puzzle.conflicts.includes(name),
      doubtful: puzzle.doubtful.includes(name),
      hinted: puzzle.hint?.cells.includes(name),
      selected: index === selected,
    };
    const aside = entry && (flags.wrong || flags.doubtful || revealed.has(index)) ? known : "";
    const label = [
      `Row ${name[1]}, column ${name[3]}: ` +
        (given ? `printed ${given}` : entry ? `your ${entry}` : known ? `answer ${known}` : "empty"),
      flags.wrong && (given ? "clashes" : "wrong"),
      flags.doubtful && "doubtful",
      aside && `answer ${aside}`,
      flags.hinted && "part of the hint",
    ].filter(Boolean).join(", ");
    return {
      ...flags, aside, label,
      digit: given || entry || known,
      overNotes: puzzle.notes.includes(name),
      classes: Object.keys(flags).filter((flag) => flags[flag]).join(" "),
    };
  });
}

/** The tone, headline and detail of the status line. */
export function summarise(puzzle) {
  if (puzzle.status === "unsure") {
    return ["doubt", "Some cells need your eye", "Compare those marked ? with the picture, and tap any that are wrong."];
  }
  if (!answered(puzzle)) {
    return ["wrong", puzzle.status === "multiple" ? "More than one solution" : "No solution", puzzle.reason];
  }
  const unread = puzzle.doubtful.length ? ` ${count(puzzle.doubtful.length, "cell")} marked ? could not be read.` : "";
  const wrong = puzzle.mistakes.length;
  if (puzzle.hint) {
    const { technique, text } = puzzle.hint;
    return [wrong ? "wrong" : "hint", technique[0].toUpperCase() + technique.slice(1), text];
  }
  if (puzzle.status === "complete") return ["good", "Already complete", "All 81 cells are filled and valid."];
  if (puzzle.solution) {
    const marked = wrong ? `${count(wrong, "mistake")} marked, with the right digit beside.` : "This is its only solution.";
    return ["good", "Solved", marked + unread];
  }
  const left = `${count(puzzle.remaining, "cell")} left.${unread}`;
  if (wrong) return ["wrong", count(wrong, "mistake"), left];
  if (unread) return ["doubt", "No mistakes found", left];
  return puzzle.remaining ? ["good", "No mistakes so far", left] : ["good", "Finished", "Every cell is right."];
}

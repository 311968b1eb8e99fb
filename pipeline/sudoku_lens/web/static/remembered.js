// Small things that this tab remembers over a reload. Where storage is switched off, it does not.

export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(`sudoku-lens ${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`sudoku-lens ${name}`, JSON.stringify(value));
  } catch {
    // keeping/keeper.js tells the person.
  }
}

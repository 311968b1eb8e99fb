// The grid as read: one tab stop, with arrow keys within it.

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function createBoard(element, { select, set, reveal }) {
  const cells = [];
  for (let row = 0; row < 9; row++) {
    const line = element.appendChild(document.createElement("div"));
    line.setAttribute("role", "row");
    for (let column = 0; column < 9; column++) {
      const index = 9 * row + column, cell = line.appendChild(document.createElement("div"));
      cell.setAttribute("role", "gridcell");
      cell.addEventListener("click", () => select(index));
      cell.addEventListener("keydown", (event) => {
        const { key } = event, step = STEPS[key];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (step) select(9 * ((row + step[0] + 9) % 9) + ((column + step[1] + 9) % 9));
        else if (key === "Enter" || key === " ") select(index);
        else if (/^[1-9]$/.test(key)) set(index, key);
        else if (["Delete", "Backspace", "0", "."].includes(key)) set(index, ".");
        else if (key.toLowerCase() === "r") reveal(index);
        else return;
        event.preventDefault();
      });
      cells.push(cell);
    }
  }
  return {
    focus(index, scroll) {
      cells[index].focus({ preventScroll: true });
      if (scroll) cells[index].scrollIntoView({ block: "nearest" });
    },
    show(described) {
      const stop = Math.max(0, described.findIndex((cell) => cell.selected));
      described.forEach(({ digit, aside, classes, label }, index) => {
        Object.assign(cells[index], { textContent: digit, className: classes, tabIndex: index === stop ? 0 : -1 });
        cells[index].setAttribute("aria-label", label);
        if (aside) cells[index].appendChild(document.createElement("small")).textContent = aside;
      });
    },
  };
}

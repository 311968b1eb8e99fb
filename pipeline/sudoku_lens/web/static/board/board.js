// Draws a scene (see scene.js) as cells, over a photo or on a clean grid. It is styled by board.css.

import { element, keepChildren, setAttributes, shape } from "../dom.js";
import { range, sideOf } from "../work/rules.js";
import { cagePath, diagonalPath, rulingPath, wallPath } from "./lines.js";
import { createPhoto } from "./photo.js";
import { createZoom } from "./zoom.js";

const INKS = ["paper", "given", "entry", "answer"];

/**
 * Fills `view`, which scrolls. `onTap` is given a cell and the click. Only the board that has a
 * `label` is a grid to a keyboard or a screen reader.
 */
export function createBoard(view, onTap, label) {
  const photo = createPhoto();
  const backdrop = element("div", { className: "backdrop" }, photo.canvas);
  const [lines, links] = [shape("g"), shape("g")];
  const drawing = shape("svg", { "aria-hidden": true }, lines, links);
  const grid = element("div", { className: "cells" });
  const [across, down] = ["across", "down"].map((way) => {
    return element("div", { className: `numbers ${way}`, ariaHidden: "true" });
  });
  const paper = element("div", { className: "paper" }, backdrop, grid, drawing);
  const sheet = element("div", { className: "sheet" }, across, down, paper);
  if (label) setAttributes(grid, { role: "grid", "aria-label": label });
  view.append(sheet);
  const zoom = createZoom(view, paper);
  let cells = [];

  function build(side) {
    for (const numbers of [across, down]) {
      numbers.replaceChildren(...range(side).map((index) => element("span", {}, index + 1)));
    }
    const [cellRole, rowRole] = label ? [{ role: "gridcell" }, { role: "row" }] : [{}, {}];
    cells = range(side * side).map((cell) =>
      element("div", { ...cellRole, onclick: (event) => onTap(cell, event) }),
    );
    const row = (index) => element("div", rowRole, ...cells.slice(index * side).slice(0, side));
    grid.replaceChildren(...range(side).map(row));
    drawing.setAttribute("viewBox", `0 0 ${side} ${side}`);
  }

  /** `selected` is a cell or null, and `lit` are the cells that have to do with it. */
  function show(scene, selected, lit = new Set()) {
    const side = sideOf(scene.rules);
    if (cells.length !== side * side) build(side);
    setVariables(view, { side, border: scene.flat?.border ?? 0, ...scene.pad.style });
    showStyle(view, scene);
    if (scene.flat) photo.show(scene.flat.url);
    keepChildren(lines, scene.rules, () => linesOf(scene.rules));
    keepChildren(links, scene.links, () => scene.links.map(linkOf));
    scene.cells.forEach((shown, cell) => {
      drawCell(cells[cell], shown, cell === selected, lit.has(cell));
      if (label) describeCell(cells[cell], shown, cell === selected, cell === (selected ?? 0));
    });
  }

  return { show, zoom, cellAt: (cell) => cells[cell], indexOf: (target) => cells.indexOf(target) };
}

function showStyle(view, { flat, isDraft, sumsAside, rules, pad }) {
  view.classList.toggle("photo", Boolean(flat));
  view.classList.toggle("draft", isDraft);
  view.classList.toggle("sums-aside", sumsAside);
  view.classList.toggle("caged", rules.cages.length > 0);
  view.classList.toggle("wide", pad.isWide);
}

function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, value);
  }
}

function linesOf(rules) {
  const paths = { ruling: rulingPath, diagonal: diagonalPath, wall: wallPath, cage: cagePath };
  return Object.entries(paths).map(([kind, of]) => shape("path", { class: kind, d: of(rules) }));
}

const linkOf = ({ path, isStrong }) =>
  shape("path", { class: isStrong ? "link" : "link weak", d: path });

/** `shown` is null for a place that is no cell. */
function drawCell(target, shown, isSelected, isLit) {
  const states = {
    selected: isSelected,
    lit: isLit,
    covered: shown?.covered,
    written: shown?.covered || shown?.digit,
  };
  const ownStates = Object.keys(states).filter((name) => states[name]);
  const classes = shown ? ["cell", ...shown.shades, ...shown.flags, ...ownStates] : ["hole"];
  setAttributes(target, { class: classes.join(" ") });
  if (!keepChildren(target, shown, () => (shown ? partsOf(shown) : []))) return;
  setVariables(target, Object.fromEntries(INKS.map((ink) => [ink, shown?.inks?.[ink] ?? null])));
}

function partsOf({ digit, kind, aside, marks, sum }) {
  const part = (className, ...children) => element("span", { className }, ...children);
  const markOf = ({ symbol, role, key: [row, column] }) => {
    const mark = part(`mark ${role}`, symbol);
    mark.style.gridArea = `${row + 1} / ${column + 1}`;
    return mark;
  };
  return [
    digit && part(`digit ${kind}`, digit),
    marks.length && part("marks", ...marks.map(markOf)),
    sum && part("sum", sum),
    aside && part("aside", aside),
  ].filter(Boolean);
}

function describeCell(target, shown, isSelected, isTabStop) {
  target.toggleAttribute("inert", !shown);
  setAttributes(target, {
    tabindex: isTabStop ? 0 : -1,
    "aria-label": shown?.label ?? "",
    "aria-hidden": !shown,
    "aria-selected": isSelected,
  });
}

// What the list of kept work shows of each: a name, a date, a thumbnail and its progress.

import { cagePath, wallPath } from "../board/lines.js";
import { bitmapOf } from "../board/photo.js";
import { element } from "../dom.js";
import { BLANK, boardOf } from "../work/board.js";
import { sheetAt, sheetsOf } from "../work/log.js";
import { placeOf } from "../work/rules.js";
import { bestPuzzle } from "../work/work.js";

const THUMBNAIL = 112; // pixels along a side

export function newTitle(work, touched = Date.now()) {
  const { id, name, link } = work;
  return { id, name, link, touched, progress: progressOf(work), thumbnail: sketchOf(work) };
}

/** A lone puzzle has the cells that are `left`. Else it has how many puzzles were `changed`. */
export function progressOf(work) {
  const { slots } = sheetAt(work, 0);
  if (!work.book && slots.length === 1) {
    const board = boardOf(slots[0]);
    return { left: board.cells.filter((cell) => board.digitAt(cell) === BLANK).length };
  }
  const touched = [...new Set(work.log.map((entry) => entry.sheet))];
  const changed = touched.flatMap((sheet) => sheetAt(work, sheet).slots.filter((s) => s.edits));
  const size = work.book ? { pages: work.sheets.length } : { grids: slots.length };
  return { ...size, changed: changed.length };
}

function thumbnail(draw) {
  const canvas = element("canvas", { width: THUMBNAIL, height: THUMBNAIL });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, THUMBNAIL, THUMBNAIL);
  draw(pen);
  return canvas.toDataURL("image/jpeg", 0.85);
}

/** The pattern of its first puzzle's clues and cages. A picture takes its place, if it has one. */
function sketchOf(work) {
  const sheet = sheetsOf(work).find(({ slots }) => slots.length);
  return thumbnail((pen) => {
    if (!sheet) return;
    const { rules, side, cells, givens } = boardOf(sheet.slots[bestPuzzle(sheet)]);
    pen.scale(THUMBNAIL / side, THUMBNAIL / side);
    pen.fillStyle = "#3c4456";
    for (const cell of cells.filter((each) => givens[each] !== BLANK)) {
      const [row, column] = placeOf(rules, cell);
      pen.fillRect(column + 0.25, row + 0.25, 0.5, 0.5);
    }
    pen.lineWidth = 0.08;
    pen.stroke(new Path2D(wallPath(rules) + cagePath(rules)));
  });
}

export async function thumbnailOf(url) {
  const picture = await bitmapOf(url);
  const scale = THUMBNAIL / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  return thumbnail((pen) => {
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, (THUMBNAIL - width) / 2, (THUMBNAIL - height) / 2, width, height);
  });
}

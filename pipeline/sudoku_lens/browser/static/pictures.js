// Decodes and encodes pictures in the worker, for browser/pictures.py.

import { free } from "./buffers.js";

const QUALITY = 0.9; // of a JPEG that the page shows
const STRIP = 64; // rows. An ImageData cannot be freed by hand, so a small one is used again.

export const decoded = (blob) => createImageBitmap(blob);

/** Its ImageData, halved while that leaves `side` pixels. In one step, thin lines would drop out. */
export function reduced(bitmap, side) {
  const isLarge = ({ width, height }) => Math.max(width, height) >= 2 * side;
  let pen = drawn(bitmap, isLarge(bitmap) ? 2 : 1);
  while (isLarge(pen.canvas)) {
    const larger = pen.canvas;
    pen = drawn(larger, 2);
    release(larger);
  }
  const data = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  release(pen.canvas);
  return data;
}

function drawn(picture, factor) {
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / factor));
  const pen = penFor(width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return pen;
}

export const penFor = (width, height) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

/** A canvas holds its memory until it is collected, unless it is emptied. */
const release = (canvas) => Object.assign(canvas, { width: 0, height: 0 });

export async function encoded({ canvas }, type, quality) {
  const blob = await canvas.convertToBlob({ type, quality });
  release(canvas);
  return blob;
}

export async function dataUrl(rgba, width, height) {
  const pen = penFor(width, height);
  const strip = new ImageData(width, STRIP);
  for (let top = 0; top < height; top += STRIP) {
    strip.data.set(rgba.subarray(4 * width * top, 4 * width * (top + STRIP)));
    pen.putImageData(strip, 0, top);
  }
  free(rgba.buffer);
  return new FileReaderSync().readAsDataURL(await encoded(pen, "image/jpeg", QUALITY));
}

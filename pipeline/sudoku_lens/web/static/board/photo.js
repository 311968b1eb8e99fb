// The straightened photo behind a board. It is a canvas, because a browser keeps the pixels of
// every image that it has shown, for as long as it has the room.

import { element } from "../dom.js";

let last = null; // the `url` that was last asked for, and a promise of its `bitmap`

/** It must be used at once, as it is closed when another is asked for. */
export function bitmapOf(url) {
  if (url !== last?.url) {
    last?.bitmap.then((bitmap) => bitmap.close());
    last = { url, bitmap: decoded(url) };
  }
  return last.bitmap;
}

async function decoded(url) {
  const image = element("img", { src: url });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  return createImageBitmap(image);
}

export function createPhoto() {
  const canvas = element("canvas");
  // This keeps it off the graphics card, where a phone may wipe it while the tab is hidden.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  let wanted = null;

  async function show(url) {
    if (url === wanted) return;
    wanted = url;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    const bitmap = await bitmapOf(url);
    if (url !== wanted) return;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    pen.drawImage(bitmap, 0, 0);
  }

  return { canvas, show };
}

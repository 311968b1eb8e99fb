// Decodes and encodes pictures in the worker, for browser/pictures.py.

const QUALITY = 0.9; // of a JPEG that the page shows

let last = null;

/** The last one is kept, as a picture is shown just after it is read. */
export async function decoded(blob, id) {
  if (!id || last?.id !== id) {
    last?.bitmap.close();
    last = null;
    last = { id, bitmap: await createImageBitmap(blob) };
  }
  return last.bitmap;
}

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
  pen.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width, height), 0, 0);
  return new FileReaderSync().readAsDataURL(await encoded(pen, "image/jpeg", QUALITY));
}

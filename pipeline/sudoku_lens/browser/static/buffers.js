// A worker makes too little garbage to be collected soon, so its large buffers need help to go.

const BALLAST = 128 * 2 ** 20; // bytes, which take no memory as they are never touched

export const free = (buffer) => void buffer.transfer?.(0);

/** For what cannot be freed by hand. A browser collects garbage once so much has been asked for. */
export function inviteCollection() {
  try {
    new ArrayBuffer(BALLAST);
  } catch {
    // There is no room for it, and the browser has collected all that it could.
  }
}

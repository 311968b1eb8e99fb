// Carries the page's questions to `desk`, here to a worker. It stands in for web/static/carrier.js.

import { Failure } from "./failure.js";
import { installed } from "./installing.js";
import { set } from "./state.js";

const GRACE = 3000; // milliseconds that unwanted work may go on before its worker is replaced

const waiting = [];
let current = null; // the question that the worker has
let worker = null;
let isReady = false;

/** As the other carrier's `ask`. */
export async function ask(question, values, { files = [], frame, onPart, signal }) {
  const brought = [];
  for (const { id, blob } of files) {
    brought.push({ id, blob, pixels: question === "read" ? await pixelsIn(blob) : 0 });
  }
  signal?.throwIfAborted();
  const asked = { question, values: JSON.stringify(values), files: brought, frame };
  return new Promise((resolve, reject) => {
    const entry = { asked, onPart, resolve, reject, signal };
    entry.abandon = () => abandon(entry);
    signal?.addEventListener("abort", entry.abandon);
    waiting.push(entry);
    sendNext();
  });
}

/** An image tells its size without being decoded, which a worker has no way to ask. */
function pixelsIn(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  return new Promise((resume) => {
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      resume(image.naturalWidth * image.naturalHeight);
    };
  });
}

function sendNext() {
  start();
  if (!isReady || current || !waiting.length) return;
  current = waiting.shift();
  worker.postMessage({ asked: current.asked });
}

/** Python cannot be interrupted, so it stops at its next page, or else is stopped by force. */
function abandon(entry) {
  entry.reject(entry.signal.reason);
  if (entry !== current) return waiting.splice(waiting.indexOf(entry), 1);
  worker.postMessage({});
  entry.timer = setTimeout(() => {
    stop();
    finish(() => {});
  }, GRACE);
}

function finish(settle) {
  const entry = current;
  current = null;
  release(entry);
  settle(entry);
  sendNext();
}

function release({ timer, signal, abandon }) {
  clearTimeout(timer);
  signal?.removeEventListener("abort", abandon);
}

function hear({ ready, crash, part, failure, reply }) {
  if (ready) {
    isReady = true;
    set({ loading: null });
    sendNext();
  } else if (crash) {
    crashed(crash);
  } else if (part) {
    if (!current.signal?.aborted) current.onPart(JSON.parse(part));
  } else if (failure) {
    // A fault inside OpenCV leaves it unusable.
    if (failure.code === "crashed") stop();
    finish(({ reject }) => reject(new Failure(failure)));
  } else {
    finish(({ resolve }) => resolve(reply instanceof Blob ? reply : JSON.parse(reply)));
  }
}

/** A worker that never started fails all that waits for it, and the next question tries again. */
function crashed(cause) {
  stop();
  if (current) {
    const message = `Sudoku Lens has stopped (${cause}): try again, or reload the page.`;
    return finish(({ reject }) => reject(new Failure({ code: "crashed", message })));
  }
  set({ loading: null });
  const message = `Sudoku Lens is not answering (${cause}): check the network, or reload the page.`;
  for (const entry of waiting.splice(0)) {
    release(entry);
    entry.reject(new Failure({ code: "lost", message }));
  }
}

function stop() {
  worker?.terminate();
  [worker, isReady] = [null, false];
}

export async function start() {
  await installed;
  if (worker) return;
  set({ loading: { text: "Starting…" } });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    crashed(event.message ?? "a file is missing");
  };
}

// Carries the page's questions to `desk` (see desk/entry.py), here by HTTP to `serve`.
// No other module knows how `desk` is reached. Another carrier needs only to export the same `ask`.

import { Failure, pause } from "./failure.js";

const BUSY_TRIES = 4;
const BUSY_PAUSE = 500; // milliseconds, times the number of tries so far
const LOST = "Sudoku Lens is not answering. Start it again, or check the network.";

/**
 * Gives the reply to a question: values, or a Blob for "save". Fails with a `Failure`.
 *
 * `files` are those that the values name, each with its `id` and `blob`. `frame` is a camera's.
 * The reply to "read" comes in parts, each of which is passed to `onPart`.
 */
export async function ask(question, values, { files = [], frame, onPart, signal }) {
  const text = JSON.stringify(values);
  const body = frame ? new Blob([text, "\n", frame]) : text;
  const route = question === "read" && !isQuickToRead(files) ? "book" : question;
  const reply = await withFiles(files, signal, () => send("POST", route, body, signal));
  if (onPart) return readParts(reply, onPart, signal);
  return reaching(question === "save" ? reply.blob() : reply.json(), signal);
}

/** The server reads one book at a time, and a single picture need not wait for that. */
const isQuickToRead = (files) =>
  files.length === 1 && /^(text\/|image\/(?!tiff))/.test(files[0].blob.type);

/** The server holds files for a while, so each is sent only when the server says that it lacks it. */
async function withFiles(files, signal, request) {
  try {
    return await request();
  } catch (failure) {
    if (failure.code !== "missing") throw failure;
    for (const { id, blob } of files.filter((file) => failure.facts.ids.includes(file.id))) {
      await send("PUT", `file?${new URLSearchParams({ id })}`, blob, signal);
    }
    return request();
  }
}

async function send(method, route, body, signal) {
  for (let tries = 1; ; tries++) {
    const reply = await reaching(fetch(`page/${route}`, { method, body, signal }), signal);
    if (reply.ok) return reply;
    const { error } = await reply.json().catch(() => ({}));
    if (!error) throw new Failure({ code: "lost", message: LOST });
    if (error.code !== "busy" || tries === BUSY_TRIES) throw new Failure(error);
    await pause(BUSY_PAUSE * tries);
  }
}

async function reaching(promise, signal) {
  try {
    return await promise;
  } catch {
    signal?.throwIfAborted();
    throw new Failure({ code: "lost", message: LOST });
  }
}

async function readParts(reply, onPart, signal) {
  for await (const line of linesOf(reply, signal)) {
    const part = JSON.parse(line);
    if (part.error) throw new Failure(part.error);
    if (part.done) return;
    onPart(part);
  }
  throw new Failure({ code: "lost", message: LOST });
}

async function* linesOf(reply, signal) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reaching(reader.read(), signal);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}

// Things that a person waits for, such as reading a file or saving one. No edit waits here.

import { isWorthAnotherTry, titleOf } from "./failure.js";
import { set } from "./state.js";

let running = null;

/**
 * Runs `action`, which takes an abort signal, in place of any other task.
 *
 * `about` has the words for `waiting` and for a `failure`, and whether the task is `lasting`:
 * whether it goes on when the person moves to another screen.
 */
export async function task(about, action) {
  cancel();
  const stopper = new AbortController();
  running = { stopper, lasting: about.lasting };
  set({ busy: { text: about.waiting }, notice: null });
  try {
    await action(stopper.signal);
  } catch (failure) {
    if (stopper.signal.aborted) return;
    const retry = isWorthAnotherTry(failure) ? () => task(about, action) : null;
    set({ notice: { title: titleOf(failure, about.failure), text: failure.message, retry } });
  } finally {
    if (running?.stopper === stopper) finish();
  }
}

function finish() {
  running = null;
  set({ busy: null });
}

export function cancel() {
  if (!running) return;
  running.stopper.abort();
  finish();
}

export function cancelUnlessLasting() {
  if (!running?.lasting) cancel();
}

// Runs our networks in ONNX Runtime, which has the vector instructions that OpenCV.js lacks.
//
// Its documented interface is asynchronous, and a stage that reads cells cannot wait. So this calls
// the C functions beneath that, as its own lib/wasm/wasm-core-impl.ts does. The version is pinned.

import { free } from "./buffers.js";
import startRuntime from "./libraries/ort-wasm-simd-threaded.mjs";

const WORD = 4; // bytes in a pointer, a length or a float
const [FLOAT, ON_CPU, EVERY_OPTIMISATION, ONLY_ERRORS] = [1, 1, 99, 3];

let ort;

export async function start() {
  ort = await startRuntime({ numThreads: 1 });
  succeed(ort._OrtInit(1, ONLY_ERRORS));
}

/** A function from a batch and the names of some outputs to the `shape` and `values` of each. */
export function network(model) {
  const settings = [EVERY_OPTIMISATION, false, false, 0, false, 0, 0, ONLY_ERRORS, 0, 0];
  const options = ort._OrtCreateSessionOptions(...settings);
  const session = holding(model, (at) => ort._OrtCreateSession(at, model.length, options));
  ort._OrtReleaseSessionOptions(options);
  succeed(!session);
  const [inputName] = wordsFrom(2, (...at) => ort._OrtGetInputOutputMetadata(session, 0, ...at));
  return (bytes, shape, names) =>
    holding(bytes, (at) => {
      const input = ort._OrtCreateTensor(
        FLOAT,
        at,
        bytes.length,
        list(shape),
        shape.length,
        ON_CPU,
      );
      const asked = [list([inputName]), list([input]), 1, list(names.map(text)), names.length];
      const outputs = wordsFrom(names.length, (into) => ort._OrtRun(session, ...asked, into, 0));
      ort._OrtReleaseTensor(input);
      return outputs.map(taken);
    });
}

/** A copy of a tensor, which is then released. */
function taken(tensor) {
  const [, at, lengths, axes] = wordsFrom(4, (...into) => ort._OrtGetTensorData(tensor, ...into));
  const shape = wordsAt(lengths, axes);
  const size = shape.reduce((product, length) => product * length, WORD);
  const values = ort.HEAPU8.slice(at, at + size);
  ort._OrtFree(lengths);
  ort._OrtReleaseTensor(tensor);
  return { shape, values };
}

/** Calls `use` with the address of a copy of the bytes. Both are then freed, and so is the stack. */
function holding(bytes, use) {
  const [stack, at] = [ort.stackSave(), ort._malloc(bytes.length)];
  try {
    ort.HEAPU8.set(bytes, at);
    return use(at);
  } finally {
    ort._free(at);
    free(bytes.buffer);
    ort.stackRestore(stack);
  }
}

/** The words that a function writes at the addresses that it is given. */
function wordsFrom(count, write) {
  const first = list(Array(count).fill(0));
  succeed(write(...Array.from({ length: count }, (_, k) => first + k * WORD)));
  return wordsAt(first, count);
}

const wordsAt = (at, count) => [...ort.HEAPU32.subarray(at / WORD, at / WORD + count)];

function list(words) {
  const at = ort.stackAlloc(words.length * WORD);
  ort.HEAPU32.set(words, at / WORD);
  return at;
}

function text(name) {
  const at = ort.stackAlloc(name.length + 1);
  ort.stringToUTF8(name, at, name.length + 1);
  return at;
}

function succeed(status) {
  if (!status) return;
  const [, message] = wordsFrom(2, ort._OrtGetLastError);
  throw new Error(ort.UTF8ToString(message));
}

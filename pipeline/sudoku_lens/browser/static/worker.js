// Starts Python, and passes it the page's questions, one at a time. See browser/door.py.

import startOpenCv from "./libraries/opencv_js.js";
import { loadPyodide } from "./libraries/pyodide.mjs";
import * as networks from "./networks.js";
import * as painting from "./painting.js";
import * as pictures from "./pictures.js";

const ARCHIVES = ["libraries/packages.pack", "models.pack", "sudoku_lens.pack"];

let answer;
let isWanted = true;

const page = {
  part: (part) => postMessage({ part }),
  reply: (reply) => postMessage({ reply }),
  failure: (code, message) => postMessage({ failure: { code, message } }),
  /** The wait lets a message from the page come in. */
  hasLeft: () => new Promise((resume) => setTimeout(() => resume(!isWanted))),
};

self.onmessage = ({ data: { asked } }) => {
  isWanted = Boolean(asked);
  if (asked) answer(asked, page).catch(crash);
};

/** The cause is the last line of a message from Python. */
const crash = (error) =>
  postMessage({ crash: `${error?.message ?? error}`.trim().split("\n").at(-1) });

/** The ZIP in a file of tools/site/archives.py. */
async function fetched(name) {
  const reply = await fetch(name);
  if (!reply.ok) throw new Error(`${name} is missing`);
  return new Response(reply.body.pipeThrough(new DecompressionStream("gzip")));
}

async function startPython() {
  const stdLibURL = URL.createObjectURL(await (await fetched("libraries/python.pack")).blob());
  const python = await loadPyodide({ stdLibURL, env: { PYTHONOPTIMIZE: "2" } });
  URL.revokeObjectURL(stdLibURL);
  return python;
}

async function start() {
  const [python, opencv, archives] = await Promise.all([
    startPython(),
    startOpenCv(),
    Promise.all(ARCHIVES.map(async (name) => (await fetched(name)).arrayBuffer())),
    networks.start(),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "zip");
  const modules = { opencv, networks, pictures, painting };
  for (const name in modules) python.registerJsModule(`js_${name}`, { ...modules[name] });
  answer = python.pyimport("sudoku_lens.browser.door").answer;
  postMessage({ ready: true });
}

// A failure inside one of the libraries may come out only here.
self.onunhandledrejection = ({ reason }) => crash(reason);
start().catch(crash);

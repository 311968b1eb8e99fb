// Compiles a folder of Python with the Python that will run it, so that a phone need not.

import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(pyodide));
const python = await loadPyodide();
python.mountNodeFS("/source", folder);
python.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode

mode = PycInvalidationMode.UNCHECKED_HASH
assert compile_dir("/source", ddir="", legacy=True, optimize=2, quiet=1, invalidation_mode=mode)
`);

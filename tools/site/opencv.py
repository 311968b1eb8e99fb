"""Take OpenCV's WebAssembly out of its script, where a browser would hold several copies of it."""

import re
from pathlib import Path

from tools.site.steps import BuildFailed, replaced

EMBEDDED = re.compile(r"binaryDecode\('(.+)'\)(?=\}function getBinarySync)", re.DOTALL)
ESCAPED = {"n": "\n", "r": "\r"}  # Any other character after a backslash stands for itself.


def split(script: Path) -> None:
    """The script then fetches the `.wasm` beside it, and compiles that as it comes."""
    text, wasm = script.read_bytes().decode(), script.with_suffix(".wasm")
    if not (embedded := EMBEDDED.search(text)):
        raise BuildFailed(f"{script.name} no longer holds its WebAssembly as this build expects.")
    wasm.write_bytes(
        re.sub(r"\\(.)", lambda m: ESCAPED.get(m[1], m[1]), embedded[1]).encode("latin-1")
    )
    text = text.replace(embedded[0], f'fetch(new URL("{wasm.name}",import.meta.url))')
    streaming = replaced(text, "Assembly.instantiate(", "Assembly.instantiateStreaming(")
    script.write_text(streaming, "utf-8")

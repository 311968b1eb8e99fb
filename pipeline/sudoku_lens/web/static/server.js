// The JSON interface (docs/web.md).

const BUSY_TRIES = 4;

async function post(path, query, body, signal) {
  for (let tries = 1; ; tries++) {
    let response;
    try {
      response = await fetch(`api/${path}?${new URLSearchParams(query)}`, { method: "POST", body, signal });
    } catch {
      throw new Error("The upload did not get through. Is Sudoku Lens still running?");
    }
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    if (error?.code !== "busy" || tries === BUSY_TRIES) {
      throw new Error(error?.message ?? `The server failed (${response.status}).`);
    }
    await new Promise((resume) => setTimeout(resume, 500 * tries));
  }
}

export async function read(file, mode, corners, signal) {
  const query = corners ? { mode, corners: JSON.stringify(corners) } : { mode, preview: 1 };
  return (await post("read", query, file, signal)).json();
}

export async function judge(puzzle, mode, changes, signal) {
  return (await post("judge", { mode }, JSON.stringify({ puzzle, ...changes }), signal)).json();
}

export async function draw(file, puzzles, signal) {
  const page = JSON.stringify({ schema: 1, source: null, page: 1, puzzles });
  return (await post("draw", {}, new Blob([page, "\n", file]), signal)).blob();
}

/** Calls `progress(pagesDone, pageCount)`, and resolves to the pages and the two files. */
export async function book(file, progress, signal) {
  const reader = (await post("book", { name: file.name }, file, signal)).body
    .pipeThrough(new TextDecoderStream()).getReader();
  const pages = [], parts = { pdf: [], report: [] };
  let rest = "", count = 0;
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Error(line.error.message);
      if (line.page) pages.push(line.page);
      for (const name in parts) {
        if (line[name]) parts[name].push(Uint8Array.from(atob(line[name]), (c) => c.charCodeAt(0)));
      }
      if (line.done) {
        return {
          pages,
          pdf: new Blob(parts.pdf, { type: "application/pdf" }),
          report: new Blob(parts.report, { type: "text/html" }),
        };
      }
      progress(pages.length, (count = line.pages ?? count));
    }
  }
  throw new Error("The connection closed before the book was finished.");
}

// Keeps the site on this device, and serves it from there. It is also where shared pictures arrive.
//
// A version is installed only when all its files are kept, and takes over only when no tab has the
// old one. Files are kept by their content, so a new version or a second try fetches only the rest.

/** Each file's path, with its `hash` and its `size` in bytes. `tools.site` fills this in. */
const FILES = {};

const { scope } = registration;
const [KEPT, SHARED] = [`files ${scope}`, `shared ${scope}`];
const TOTAL = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);
const AT_ONCE = 4; // downloads
const STALLED = 30_000; // milliseconds without a byte
const TELLING = 100; // milliseconds between two reports of progress

const keyOf = ({ hash }) => `${scope}?${hash}`;

let [done, toldAt] = [0, 0];

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(scope, "").replace(/[?#].*/, "") || "index.html";
  if (request.method === "POST" && path === "share") event.respondWith(receive(request));
  else if (Object.hasOwn(FILES, path)) event.respondWith(serve(path));
});

async function install() {
  const left = Object.keys(FILES);
  const fetchSome = async () => {
    while (left.length) await keep(left.pop());
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
  const { reason } = results.find(({ status }) => status === "rejected") ?? {};
  if (reason?.name === "QuotaExceededError") await tell({ isRefused: true });
  if (reason) throw reason;
}

async function keep(path) {
  const [file, cache] = [FILES[path], await caches.open(KEPT)];
  if (await cache.match(keyOf(file))) advance(file.size);
  else await cache.put(keyOf(file), await download(path));
}

/** The file as it was built. A host may have sent a part of it, or another version's. */
async function download(path) {
  const [stopper, chunks] = [new AbortController(), []];
  let timer;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), STALLED);
  };
  expectMore();
  const reply = await fetch(path, { cache: "no-store", signal: stopper.signal });
  const reader = reply.body.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    advance(next.value.length);
    expectMore();
  }
  const whole = new Blob(chunks);
  if ((await hashOf(whole)) !== FILES[path].hash) throw new Error(`${path} did not come whole.`);
  return new Response(whole, { headers: { "Content-Type": FILES[path].type } });
}

async function hashOf(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function advance(bytes) {
  done += bytes;
  if (performance.now() - toldAt < TELLING) return;
  toldAt = performance.now();
  tell({ done, total: TOTAL });
}

async function tell(news) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) if (page.url.startsWith(scope)) page.postMessage(news);
}

/** The old version's files go, unless a still newer version is being fetched among them. */
async function takeOver() {
  await clients.claim();
  if (registration.installing) return;
  const [cache, needed] = [await caches.open(KEPT), Object.values(FILES).map(keyOf)];
  for (const key of await cache.keys()) if (!needed.includes(key.url)) await cache.delete(key);
}

/** A browser may have cleared the files and left this worker. */
async function serve(path) {
  const kept = await caches.match(keyOf(FILES[path]), { cacheName: KEPT });
  return kept ?? fetch(path);
}

/** The pictures wait for the page, which site.js has open them. */
async function receive(request) {
  const cache = await caches.open(SHARED);
  await cache.put(scope, new Response(await request.formData()));
  return Response.redirect(scope, 303);
}

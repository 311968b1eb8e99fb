// Starts the page as a site of its own: `desk` loads at once, and a shared picture is opened.

import "./app.js";
import { start } from "./carrier.js";
import { openFiles } from "./opening.js";

const SCOPE = new URL("..", import.meta.url).href;

async function openShared() {
  const cacheName = `shared ${SCOPE}`;
  const shared = await caches.match(SCOPE, { cacheName });
  if (!shared) return;
  const files = (await shared.formData()).getAll("pictures");
  await caches.delete(cacheName);
  openFiles(files);
}

start();
if (navigator.serviceWorker?.controller) openShared();

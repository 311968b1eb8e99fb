// Has the service worker fetch the whole site and keep it, and shows how far it has come.

import { pause } from "./failure.js";
import { set } from "./state.js";

const SCRIPT = new URL("../service-worker.js", import.meta.url);
const RETRY = 3000; // milliseconds
const LOADING = "Loading, once only…";
const CUT_OFF = "The download was cut off. Trying again…";

const { serviceWorker } = navigator;
let isStorable = true;

/** Settles when the worker's files can be had: from this device, or else from the network. */
export const installed = install().catch(() => {
  // The browser allows no service worker here, as in some private windows.
});

async function install() {
  if (serviceWorker.controller) return lookForNewVersion();
  set({ loading: { text: LOADING } });
  serviceWorker.onmessage = ({ data: { done, total, isRefused } }) => {
    if (isRefused) isStorable = false;
    else if (!serviceWorker.controller) set({ loading: { text: LOADING, done, total } });
  };
  while (!(await isInstalledByOneTry()) && isStorable) {
    set({ loading: { text: CUT_OFF } });
    await pause(RETRY);
  }
  serviceWorker.onmessage = null;
}

async function isInstalledByOneTry() {
  const registration = await serviceWorker.register(SCRIPT).catch(unlessNetwork);
  const worker = registration?.active ?? registration?.installing ?? registration?.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resume) => worker.addEventListener("statechange", resume, { once: true }));
  }
  return worker?.state === "activated";
}

function unlessNetwork(error) {
  if (!(error instanceof TypeError)) throw error;
}

/** It is fetched in the background, and takes over when the page is next opened afresh. */
function lookForNewVersion() {
  serviceWorker.ready.then((registration) => registration.update()).catch(() => {});
}

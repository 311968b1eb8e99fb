// The camera, with the marks on the paper. One frame is in flight at a time, so none ever queues.

import * as desk from "../desk.js";
import { $, onClicks, say } from "../dom.js";
import { pause, titleOf } from "../failure.js";
import { follow } from "../live/overlay.js";
import { openFrame } from "../opening.js";
import { state } from "../state.js";
import { newId } from "../work/work.js";

const BACK_CAMERA = { facingMode: "environment", width: 1280, height: 960 };
const LONGEST = 1280; // pixels of a frame
const QUALITY = { passing: 0.8, kept: 0.95 }; // of a JPEG
const RETRY = 1000; // milliseconds
const INSECURE = "A browser shares it only over HTTPS: start with serve --lan --https.";
const CAUSES = {
  NotAllowedError: "The browser was not allowed to use it.",
  NotFoundError: "This device seems to have none.",
};

const video = $("video");
let filming = null; // aborts the run
let frozen = null; // a promise of the frame that is to be kept

onClicks({
  shutter: freeze,
  "no-camera": () => $("camera").click(),
});

/** The frame is taken at the tap, and stays on the screen however late the reply to it is. */
function freeze() {
  if (frozen || !video.videoWidth) return;
  video.pause();
  frozen = capture(QUALITY.kept);
}

const tell = (summary) => say($("live-status"), summary);

function offerPhoto(cause) {
  tell({ tone: "doubt", headline: "No camera", detail: `${cause} Choose a photo instead.` });
  follow([]);
  [$("shutter").hidden, $("no-camera").hidden] = [true, false];
}

async function film(run) {
  [$("shutter").hidden, $("no-camera").hidden, frozen] = [false, true, null];
  tell({ tone: "hint", headline: "Starting the camera…", detail: "" });
  if (!navigator.mediaDevices) return offerPhoto(INSECURE);
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: BACK_CAMERA });
    const stopped = new Promise((resume) => run.signal.addEventListener("abort", resume));
    run.signal.throwIfAborted();
    stream.getVideoTracks()[0].onended = () => {
      run.abort();
      offerPhoto("It has stopped.");
    };
    video.srcObject = stream;
    await video.play();
    await Promise.race([send(newId(), run.signal), stopped]);
  } catch (error) {
    if (!run.signal.aborted) offerPhoto(CAUSES[error.name] ?? "It could not be started.");
  } finally {
    for (const track of stream?.getTracks() ?? []) track.stop();
  }
}

async function send(camera, signal) {
  while (!signal.aborted) {
    if (!frozen) await nextFrame();
    const [takenAt, shutter, { mode }] = [performance.now(), Boolean(frozen), state];
    const frame = await (frozen ?? capture(QUALITY.passing));
    try {
      const reply = await desk.frame(frame, { camera, mode, shutter }, signal);
      if (shutter) await keep(frame, reply.sheet);
      if (mode !== state.mode || signal.aborted) continue;
      tell(reply);
      follow(reply.puzzles, takenAt);
    } catch (failure) {
      if (signal.aborted) return;
      tell({ tone: "wrong", headline: titleOf(failure), detail: failure.message });
      follow([]);
      await pause(RETRY);
    }
  }
}

/** A frozen video has no next frame, so the wait ends then too. */
const nextFrame = () =>
  new Promise((resume) => {
    video.requestVideoFrameCallback(resume);
    video.onpause = resume;
  });

function capture(quality) {
  const canvas = document.createElement("canvas");
  const scale = Math.min(1, LONGEST / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  $("overlay").setAttribute("viewBox", `0 0 ${canvas.width} ${canvas.height}`);
  return new Promise((resume) => canvas.toBlob(resume, "image/jpeg", quality));
}

/** If the frame does not open in the editor, the camera runs on. */
async function keep(frame, sheet) {
  await openFrame(frame, sheet);
  frozen = null;
  if (filming) await video.play();
}

export function show({ place, mode }, before) {
  if (mode !== before.mode) follow([]);
  if ((place.screen === "live") === Boolean(filming)) return;
  filming?.abort();
  filming = filming ? null : new AbortController();
  follow([]);
  if (filming) film(filming);
}

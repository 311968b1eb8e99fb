// The ways in: a photo, the live camera, files, or typed text.

import { $, onClicks } from "../dom.js";
import { openFiles, openText } from "../opening.js";
import { go } from "../places.js";
import { recall, remember } from "../remembered.js";
import { state } from "../state.js";

const EMPTY_GRID = ".".repeat(81);

onClicks({
  take: () => $("camera").click(),
  live: () => go({ screen: "live" }),
  choose: () => $("file").click(),
  type: () => go({ screen: "type" }),
  "use-text": () => openText($("text").value),
  "use-empty": () => openText(EMPTY_GRID),
});

$("text").value = recall("text", "");
$("text").oninput = () => remember("text", $("text").value);

for (const input of [$("camera"), $("file")]) {
  input.onchange = () => {
    openFiles([...input.files]);
    input.value = "";
  };
}

addEventListener("paste", ({ clipboardData, target }) => {
  const text = clipboardData.getData("text");
  const isTyping = target.matches?.("textarea, input") || state.place.screen === "type";
  if (clipboardData.files.length) openFiles([...clipboardData.files]);
  else if (text.trim() && !isTyping) openText(text);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}

import "../viewer/index.ts";
import { DATA_ID } from "../codecs/report-data.ts";
import { embeddedBytes } from "../share/embedded.ts";

const viewer = document.querySelector("flamelet-viewer");
const preview = document.querySelector("main") ?? document.createElement("main");

if (viewer) {
  viewer.hidden = false;
  preview.hidden = true;
  // If this browser cannot run the engine, the preview is still there below the message.
  viewer.addEventListener("error", () => {
    preview.hidden = false;
  });
  const ownTitle = document.title;
  viewer.addEventListener("load", ({ detail: { name } }) => {
    document.title = name === viewer.dataset.name ? ownTitle : name;
    preview.remove();
    viewer.role = "main";
  });
  viewer.src = { name: viewer.dataset.name, data: embeddedBytes(DATA_ID) };
  viewer.focus();
}

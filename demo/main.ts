import "../web/viewer/index.ts";
import { fromBase91 } from "../web/codecs/base91.ts";
import { textFromScript } from "../web/platforms/text-script.ts";

const viewer = document.querySelector("flamelet-viewer") as HTMLElementTagNameMap["flamelet-viewer"];
viewer.focus();

for (const button of document.querySelectorAll<HTMLButtonElement>("#samples button")) {
  button.addEventListener("click", async () => {
    try {
      const data = fromBase91(await textFromScript(`samples/${button.value}.js`));
      viewer.focus();
      viewer.base = null;
      viewer.src = { name: button.value, data };
    } catch {
      button.lastChild?.replaceWith("This sample could not be loaded. Click to try again.");
    }
  });
}

// `#src=URL&base=URL`, each as often as there are files.
let followed = "[[],[]]";
let isFollowing = false;

function followHash(): void {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const [src = [], base = []] = ["src", "base"].map((name) => parameters.getAll(name));
  if (src.length === 0 || JSON.stringify([src, base]) === followed) return;
  followed = JSON.stringify([src, base]);
  isFollowing = true;
  Object.assign(viewer, { src, base });
}

// Once another file is open, the address must not go on naming the last.
viewer.addEventListener("load", () => {
  if (!isFollowing && /(^#|&)src=/.test(location.hash)) {
    const parameters = new URLSearchParams(location.hash.slice(1));
    for (const name of ["src", "base"]) parameters.delete(name);
    history.replaceState(history.state, "", `#${parameters}`);
    followed = "";
  }
  isFollowing = false;
});
viewer.addEventListener("error", ({ detail }) => {
  if (detail.code === "bad-input") isFollowing = false;
});
addEventListener("hashchange", followHash);
followHash();

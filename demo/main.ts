import "../web/viewer/index.ts";
import { fromBase91 } from "../web/codecs/base91.ts";
import { textFromScript } from "../web/platforms/text-script.ts";
import type { FlameletViewer } from "../web/viewer/shell/viewer.ts";
import { Address } from "./address.ts";
import { Keeper } from "./keeper.ts";
import { rememberPreferences } from "./preferences.ts";
import { RecentList } from "./recent-list.ts";

const viewer = document.querySelector("flamelet-viewer") as unknown as FlameletViewer;
viewer.focus();
rememberPreferences(viewer);

const keeper = new Keeper(viewer, () => list.refresh());
const address = new Address(viewer, keeper, document.querySelector("#wanted") as HTMLElement);
const list = new RecentList(document.querySelector("#recent") as HTMLElement, keeper);
void address.open();

for (const button of document.querySelectorAll<HTMLButtonElement>("#samples button")) {
  button.addEventListener("click", async () => {
    try {
      const data = fromBase91(await textFromScript(`samples/${button.value}.js`));
      viewer.focus();
      void viewer.read([{ name: button.value, data }]);
    } catch {
      button.lastChild?.replaceWith("This sample could not be loaded. Click to try again.");
    }
  });
}

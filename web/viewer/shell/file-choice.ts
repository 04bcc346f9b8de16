// Asks whether to merge several files or to compare them, and which are the base.
import { html, nothing, type TemplateResult } from "lit";
import type { BaseChoice } from "../../core/types.ts";
import { sizeOf } from "../../engine/file-set.ts";
import { RemoteEngine } from "../../engine/remote-engine.ts";
import { filesOf } from "../../sources/web-files.ts";
import { type Picked, WebFolder } from "../../sources/web-folders.ts";
import { icon } from "../common/icons.ts";
import type { Workspace } from "../common/workspace.ts";

/** Learning a recording's time takes reading all of it, which the question must not wait long for. */
const LARGEST_TIMED_MIB = 64;

export interface Offer extends BaseChoice {
  /** The recordings, which the rows refer to, and then any source maps and binaries. */
  files: readonly Picked[];
}

/** Empty unless every one has a time. A file that cannot be read gets its error when it is opened. */
async function startTimesOf(recordings: readonly Picked[]): Promise<number[]> {
  const engine = new RemoteEngine();
  const times: number[] = [];
  try {
    const files = await filesOf(recordings, {});
    for (const file of sizeOf(files) > LARGEST_TIMED_MIB * 2 ** 20 ? [] : files) {
      const { startedAt } = await engine.call("open", [file], 0);
      if (startedAt === null) return [];
      times.push(startedAt);
    }
    return times;
  } catch {
    return [];
  } finally {
    engine.dispose();
  }
}

/** Undefined if the user cancels meanwhile. */
export function offerFor(workspace: Workspace, recordings: Picked[], names: Picked[]): Promise<Offer | undefined> {
  return workspace.examine(recordings, async (engine) => {
    const times = await startTimesOf(recordings);
    const candidates = recordings.map(({ name }, index) => ({ name, startedAt: times[index] ?? null }));
    const { rows, reason } = await engine.call("chooseBase", candidates);
    const others = names.map((_, index) => ({ candidate: recordings.length + index, time: "", isBase: false }));
    return { files: [...recordings, ...names], rows: [...rows, ...others], reason };
  });
}

function renderForm(
  { files, rows, reason }: Offer,
  open: (files: Picked[], baseCount: number) => void,
  addFolder: () => void,
): TemplateResult {
  const formOf = (event: Event) => event.currentTarget as HTMLElement & { form?: HTMLFormElement };
  const boxesOf = (event: Event) => [...(formOf(event).form ?? formOf(event)).querySelectorAll("input")];
  const tick = (isBase: (box: HTMLInputElement, index: number) => boolean) => (event: Event) => {
    for (const [index, box] of boxesOf(event).entries()) box.checked = isBase(box, index);
  };
  let anchor = 0;
  const tickRange = (event: MouseEvent) => {
    const boxes = boxesOf(event);
    const box = event.target as HTMLInputElement;
    const at = boxes.indexOf(box);
    const range = event.shiftKey ? boxes.slice(Math.min(at, anchor), Math.max(at, anchor) + 1) : [];
    for (const one of range) one.checked = box.checked;
    anchor = at;
  };
  const submit = (event: SubmitEvent) => {
    const base = boxesOf(event).flatMap(({ checked, name }) => (checked ? (files[Number(name)] ?? []) : []));
    const choice = event.submitter?.getAttribute("value");
    if (choice === "merge") open([...files], 0);
    if (choice === "add") addFolder();
    if (choice !== "compare") return;
    if (base.length === 0 || base.length === files.length) {
      event.preventDefault();
      formOf(event).querySelector("[role=alert]")?.removeAttribute("hidden");
      return;
    }
    open([...base, ...files.filter((file) => !base.includes(file))], base.length);
  };
  return html`
    <form method="dialog" @submit=${submit}>
      <h2>Merge these files, or compare them?</h2>
      <p>To compare, tick those that are the base${rows.length > 3 ? "; with Shift, a whole range" : ""}. ${reason}</p>
      <div class="ticking">
        <button type="button" @click=${tick(({ checked }) => !checked)}>Swap the sides</button>
        ${rows.length > 3 ? html`<button type="button" @click=${tick((_, index) => index < rows.length / 2)}>First half as the base</button>` : nothing}
      </div>
      <div class="files">
        ${rows.map(({ candidate, time, isBase }) => {
          const file = files[candidate];
          return html`<label><input type="checkbox" name=${candidate} ?checked=${isBase} @click=${tickRange} /><span>${file?.name}${file instanceof WebFolder ? "/" : ""}</span><small>${time}</small><b aria-hidden="true"></b></label>`;
        })}
      </div>
      <p role="alert" hidden>${icon("warning")} Each side needs at least one file.</p>
      <footer><button value="compare" class="primary">Compare</button><button value="merge">Merge</button><button value="add">Add a folder</button><button value="cancel">Cancel</button></footer>
    </form>
  `;
}

export function renderFileChoice(
  offer: Offer | undefined,
  open: (files: Picked[], baseCount: number) => void,
  addFolder: () => void,
): TemplateResult {
  return html`<dialog class="file-choice" aria-label="Several files">${offer ? renderForm(offer, open, addFolder) : nothing}</dialog>`;
}

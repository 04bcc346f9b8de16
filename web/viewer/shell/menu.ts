import { html, nothing, type TemplateResult } from "lit";
import type { ViewState } from "../../core/types.ts";
import { type Picked, WebFolder } from "../../sources/web-folders.ts";
import type { Actions } from "../common/actions.ts";
import { icon } from "../common/icons.ts";
import { type MenuItemId, menuItemsFor } from "../common/menu-items.ts";
import { styled } from "../common/styled.ts";

const dialogOf = (event: Event) => (event.currentTarget as HTMLElement).closest("dialog");

function moveFocus(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by === undefined) return;
  event.preventDefault();
  const items = [...(dialogOf(event)?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  items.at((items.indexOf(event.target as HTMLElement) + by) % items.length)?.focus();
}

/** The context menu, at a point of the window. A click anywhere closes it. */
export function renderMenu(state: ViewState, at: { x: number; y: number }, actions: Actions): TemplateResult {
  const close = (event: Event) => {
    event.preventDefault();
    dialogOf(event)?.close();
  };
  return html`
    <dialog class="menu" aria-label="Transform" ${styled({ "--x": `${at.x}px`, "--y": `${at.y}px` })}
      @click=${close} @contextmenu=${close} @keydown=${moveFocus}>
      <div role="menu">
        ${Object.entries(menuItemsFor(state)).map(
          ([id, { label, key, transform, copy }]) => html`
            <button role="menuitem" data-id=${id} ?disabled=${!transform && copy === undefined} @click=${() => actions.runMenuItem(id as MenuItemId)}>
              ${label}<kbd>${key}</kbd>
            </button>
          `,
        )}
      </div>
    </dialog>
  `;
}

/** Asks what to do with several files or folders. The first is offered as the base. */
export function renderFileChoice(
  files: readonly Picked[],
  open: (files: Picked[], baseCount: number) => void,
  addFolder: () => void,
): TemplateResult {
  const submit = (event: SubmitEvent) => {
    const ticked = new FormData(event.target as HTMLFormElement);
    const base = files.filter((_, index) => ticked.has(String(index)));
    const choice = event.submitter?.getAttribute("value");
    if (choice === "merge") open([...files], 0);
    if (choice === "add") addFolder();
    if (choice !== "compare") return;
    if (base.length === 0 || base.length === files.length) {
      event.preventDefault();
      dialogOf(event)?.querySelector("[role=alert]")?.removeAttribute("hidden");
      return;
    }
    open([...base, ...files.filter((file) => !base.includes(file))], base.length);
  };
  return html`
    <dialog class="file-choice" aria-label="Several files">
      ${
        files.length > 0
          ? html`
            <form method="dialog" @submit=${submit}>
              <h2>Merge these files, or compare them?</h2>
              <p>To compare, tick those that are the base.</p>
              ${files.map((file, index) => html`<label><input type="checkbox" name=${index} ?checked=${index === 0} />${file.name}${file instanceof WebFolder ? "/" : ""}</label>`)}
              <p role="alert" hidden>${icon("warning")} Each side needs at least one file.</p>
              <footer><button value="compare" class="primary">Compare</button><button value="merge">Merge</button><button value="add">Add a folder</button><button value="cancel">Cancel</button></footer>
            </form>
          `
          : nothing
      }
    </dialog>
  `;
}

import { html, type TemplateResult } from "lit";
import type { Actions } from "../common/actions.ts";
import { type MenuItemId, menuItemsFor } from "../common/menu-items.ts";
import { styled } from "../common/styled.ts";
import type { RenderedState } from "../common/workspace.ts";

const dialogOf = (event: Event) => (event.currentTarget as HTMLElement).closest("dialog");

function moveFocus(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by === undefined) return;
  event.preventDefault();
  const items = [...(dialogOf(event)?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
  items.at((items.indexOf(event.target as HTMLElement) + by) % items.length)?.focus();
}

/** The context menu, at a point of the window. A click anywhere closes it. */
export function renderMenu(shown: RenderedState, at: { x: number; y: number }, actions: Actions): TemplateResult {
  const close = (event: Event) => {
    event.preventDefault();
    dialogOf(event)?.close();
  };
  return html`
    <dialog class="menu" aria-label="Transform" ${styled({ "--x": `${at.x}px`, "--y": `${at.y}px` })}
      @click=${close} @contextmenu=${close} @keydown=${moveFocus}>
      <div role="menu">
        ${Object.entries(menuItemsFor(shown)).map(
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

import { html, type TemplateResult } from "lit";
import type { SizeName } from "./preferences.ts";
import type { Workspace } from "./workspace.ts";

const KEY_STEP = 24;

type Edge = "left" | "right" | "top" | "bottom";

/**
 * A handle that resizes a panel, by a drag or the arrow keys; a double click restores the default. The size is the
 * handle's distance from one edge of the element that it is positioned in.
 */
export function renderSplitter(workspace: Workspace, size: SizeName, from: Edge, label: string): TemplateResult {
  const isUpright = from === "left" || from === "right";
  const resize = (handle: HTMLElement, position: number) => {
    const edge = handle.offsetParent?.getBoundingClientRect()[from] ?? 0;
    workspace.prefer({
      [size]: Math.max(0, Math.round((position - edge) * (from === "left" || from === "top" ? 1 : -1))),
    });
  };
  const grab = (event: PointerEvent) => {
    event.preventDefault();
    (event.target as HTMLElement).setPointerCapture(event.pointerId);
  };
  const drag = ({ target, pointerId, clientX, clientY }: PointerEvent) => {
    const handle = target as HTMLElement;
    if (handle.hasPointerCapture(pointerId)) resize(handle, isUpright ? clientX : clientY);
  };
  const step = (event: KeyboardEvent) => {
    const by = (isUpright ? { ArrowLeft: -1, ArrowRight: 1 } : { ArrowUp: -1, ArrowDown: 1 })[event.key as never];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y, width, height } = (event.target as HTMLElement).getBoundingClientRect();
    resize(event.target as HTMLElement, (isUpright ? x + width / 2 : y + height / 2) + by * KEY_STEP);
  };
  return html`<div class="splitter from-${from}" role="separator" tabindex="0" aria-label=${label} title="Drag to resize"
    aria-orientation=${isUpright ? "vertical" : "horizontal"} aria-valuemax="9999" aria-valuenow=${workspace.preferences[size] ?? 0}
    aria-valuetext=${workspace.preferences[size] === undefined ? "default" : `${workspace.preferences[size]} pixels`}
    @pointerdown=${grab} @pointermove=${drag} @keydown=${step} @dblclick=${() => workspace.prefer({ [size]: undefined })}></div>`;
}

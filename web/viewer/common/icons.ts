import { html, type TemplateResult } from "lit";

// Strokes on a grid of 16.
const paths = {
  open: "M2 12.5v-9h4l1.5 2H14v7z",
  close: "M4 4l8 8M12 4l-8 8",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5L14 14",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  icicle: "M2 4h12M2 8h8M2 12h4",
  flame: "M2 12h12M2 8h8M2 4h4",
  panel: "M2 3h12v10H2zM10 3v10",
  minimap: "M2 3h12v10H2zM2 6.5h12",
  expand: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  shrink: "M6 2.5V6H2.5M13.5 6H10V2.5M10 13.5V10h3.5M2.5 10H6v3.5",
  moon: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a4.6 4.6 0 0 0 7 7z",
  sun: "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  help: "M5.5 5.8a2.5 2.5 0 1 1 3.7 2.2C8.4 8.5 8 9 8 10M8 12.7v.1",
  swap: "M5 2.5L2.5 5 5 7.5M2.5 5H13M11 8.5l2.5 2.5-2.5 2.5M13.5 11H3",
  target: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 1.5v3.5M8 11v3.5M1.5 8H5M11 8h3.5",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  warning: "M8 2.5l6 11H2zM8 6.8v3M8 11.6v.1",
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${paths[name]} /></svg>`;
}

export function iconButton(name: IconName, label: string, action: () => void, isEnabled = true): TemplateResult {
  return html`<button class="icon-button ${name}" title=${label} aria-label=${label} ?disabled=${!isEnabled} @click=${action}>${icon(name)}</button>`;
}

export const logo = html`
  <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
    <rect x="2" y="17" width="20" height="4" rx="1.2" fill="#d9480f" />
    <rect x="3.5" y="12" width="15" height="4" rx="1.2" fill="#f26b1d" />
    <rect x="7" y="7" width="9" height="4" rx="1.2" fill="#fb9a2e" />
    <rect x="11" y="2" width="4" height="4" rx="1.2" fill="#fcc53f" />
  </svg>
`;

/** How the user has arranged the viewer. It is no part of a view, so links and reports do not carry it. */
export interface Preferences {
  theme?: "light" | "dark";
  /** Until these are chosen, they depend on the room and the file. */
  hasPanel?: boolean;
  hasMinimap?: boolean;
  /** Sizes, in pixels. */
  panelWidth?: number;
  panelHeight?: number;
  inspectorHeight?: number;
  dockHeight?: number;
  nameWidth?: number;
  /** For the links to editors. */
  projectRoot?: string;
}

export type SizeName = keyof Preferences & `${string}${"Width" | "Height"}`;

/** The sizes as custom properties, which reach into the panels. The style sheets have their defaults and limits. */
export function sizeProperties(preferences: Preferences): Record<string, string> {
  const sizes = Object.entries(preferences).filter(([, value]) => Number.isFinite(value));
  return Object.fromEntries(sizes.map(([name, pixels]) => [`--${name}`, `${pixels}px`]));
}

import type { FlameletViewer } from "../web/viewer/shell/viewer.ts";

const KEY = "flamelet-preferences";

/** Keeps the theme and the panels' sizes in localStorage. A browser may refuse that, and the page then works without. */
export function rememberPreferences(viewer: FlameletViewer): void {
  const { workspace } = viewer;
  try {
    workspace.prefer(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {}
  viewer.theme = workspace.preferences.theme ?? viewer.theme;
  let stored = workspace.preferences;
  viewer.addController({
    hostUpdated() {
      if (stored === workspace.preferences) return;
      stored = workspace.preferences;
      try {
        localStorage.setItem(KEY, JSON.stringify(stored));
      } catch {}
    },
  });
}

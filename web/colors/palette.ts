import { oklch } from "./oklch.ts";

export type Tone = "normal" | "pale" | "strong" | "faded";

export interface Palette {
  /** By the core's colour numbers: twelve hues, grey, three strengths each of more and less, and the services'. */
  fills: Record<Tone, readonly string[]>;
  text: string;
  softText: string;
  fadedText: string;
  /** Stripes and hatching, over any fill. */
  mark: string;
  line: string;
  connector: string;
  grid: string;
  outline: string;
  accent: string;
  error: string;
  caution: string;
  /** Behind what happens after a trace's root has ended. */
  backdrop: string;
  /** A stretch of time that is squeezed. */
  gap: string;
  veil: string;
}

// Neighbours in the list are far apart on the wheel, and red is kept for errors.
const HUES = [68, 248, 148, 308, 95, 200, 42, 280, 175, 345, 122, 225];

// Orange for more and blue for less, which every kind of colour vision tells apart.
const CHANGE_HUES = [55, 245];

// core/trace/service_colors.cpp picks among these, and knows how far apart they are.
const SERVICE_HUES = Array.from({ length: 30 }, (_, index) => 45 + index * 10.3);
const SERVICE_TONES = [
  [0.045, 0.8],
  [0.015, 1.2],
  [-0.025, 0.75],
  [-0.055, 1.1],
] as const;

function fills(lightness: number, chroma: number, greyLightness = lightness): string[] {
  const hues = HUES.map((hue, index) => oklch(lightness + (index % 3) * 0.012, chroma, hue));
  const isFaded = chroma < 0.02;
  const changes = CHANGE_HUES.flatMap((hue) =>
    [0, 1, 2].map((strength) =>
      isFaded
        ? oklch(lightness, chroma, hue)
        : oklch(Math.max(lightness + 0.06 - strength * 0.05, 0.64), 0.055 + strength * 0.04, hue),
    ),
  );
  const services = SERVICE_TONES.flatMap(([lighter, richer]) =>
    SERVICE_HUES.map((hue) => oklch(isFaded ? lightness : lightness + lighter, chroma * richer, hue)),
  );
  return [...hues, oklch(greyLightness, 0.008, 260), ...changes, ...services];
}

export const light: Palette = {
  fills: {
    normal: fills(0.835, 0.08, 0.88),
    pale: fills(0.895, 0.052),
    strong: fills(0.78, 0.14, 0.66),
    faded: fills(0.935, 0.012),
  },
  text: "#1b1e25",
  softText: "#262a32",
  fadedText: "#5c6370",
  mark: "rgb(27 30 37 / 0.45)",
  line: "#9aa0ab",
  connector: "rgb(61 66 77 / 0.6)",
  grid: "#e9ebef",
  outline: "#1b1e25",
  accent: "#b8400a",
  error: "#c9262d",
  caution: "#8a5a00",
  backdrop: "rgb(120 128 145 / 0.09)",
  gap: "rgb(120 128 145 / 0.16)",
  veil: "rgb(255 255 255 / 0.55)",
};

export const dark: Palette = {
  fills: {
    normal: fills(0.72, 0.078, 0.66),
    pale: fills(0.675, 0.035),
    strong: fills(0.77, 0.135, 0.8),
    faded: fills(0.265, 0.012),
  },
  text: "#0e1014",
  softText: "#14161b",
  fadedText: "#969ca8",
  mark: "rgb(14 16 20 / 0.55)",
  line: "#6a707c",
  connector: "rgb(233 235 239 / 0.6)",
  grid: "#262930",
  outline: "#ffffff",
  accent: "#ff9152",
  error: "#e0353c",
  caution: "#ffd666",
  backdrop: "rgb(150 158 175 / 0.08)",
  gap: "rgb(150 158 175 / 0.14)",
  veil: "rgb(21 23 28 / 0.55)",
};

export const changeColors = { noise: 12, more: 15, less: 18 };

export const originColors = { own: 0, dependency: 1, runtime: 2, kernel: 3, synthetic: 12 };

export function fillOf(palette: Palette, color: number, tone: Tone = "normal"): string {
  return palette.fills[tone][color] ?? palette.line;
}

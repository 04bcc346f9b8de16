import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "../support/source.mjs";

const { light, dark } = await importSource("web/colors/palette.ts");

// As WCAG 2 defines them.
function luminance(hex) {
  const [red, green, blue] = hex
    .match(/\w\w/g)
    .map((digits) => Number.parseInt(digits, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one, other) {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

for (const [theme, palette] of Object.entries({ light, dark })) {
  test(`every label on every box has a contrast of 4.5, ${theme}`, () => {
    const faint = Object.entries(palette.fills).flatMap(([tone, fills]) =>
      (tone === "faded" ? [palette.fadedText] : [palette.text, palette.softText]).flatMap((text) =>
        fills.filter((fill) => contrast(text, fill) < 4.5).map((fill) => `${text} on ${tone} ${fill}`),
      ),
    );
    assert.deepEqual(faint, []);
  });
}

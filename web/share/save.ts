import { FlameletError } from "../engine/errors.ts";

export function save(data: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** At twice the size, or as large as a canvas can be. */
export async function pngOf(svg: Uint8Array<ArrayBuffer>): Promise<Blob> {
  const tallest = 16_000;
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`,
  });
  const refusal = new FlameletError("bad-request", "The browser could not draw this picture. Export it as SVG.");
  await image.decode().catch(() => Promise.reject(refusal));
  const scale = Math.min(2, tallest / image.height);
  if (scale < 1)
    throw new FlameletError(
      "bad-request",
      "This graph is too tall for a PNG. Focus on a part of it, or export it as SVG.",
    );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * scale,
    height: image.height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(refusal))));
}

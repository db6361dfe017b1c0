import type { ImageSize } from "./image";

const SAMPLES = 20;

/**
 * Colours that stand for equal shares of an image's outline, darkest first. The outline is what
 * meets the page, so it decides whether a logo can be told from a surface. Empty for a solid
 * rectangle, which brings its own background.
 */
export function visibleColours({ data, width, height }: ImageSize & { data: Buffer }): string[] {
  const alphaAt = (pixel: number): number => data[pixel * 4 + 3] ?? 0;
  const outline: number[] = [];
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      const pixel = y * width + x;
      const across = [Math.max(x - 2, 0), Math.min(x + 2, width - 1)].map((at) => y * width + at);
      const down = [Math.max(y - 2, 0), Math.min(y + 2, height - 1)].map((at) => at * width + x);
      const meetsPage = [...across, ...down].some((other) => alphaAt(other) < 128);
      if (alphaAt(pixel) >= 128 && meetsPage) outline.push(data.readUIntBE(pixel * 4, 3));
    }
  }
  if (outline.length === 0) return [];

  const weight = (rgb: number): number => 2 * (rgb >> 16) + 7 * ((rgb >> 8) & 255) + (rgb & 255);
  outline.sort((one, other) => weight(one) - weight(other));
  return Array.from({ length: SAMPLES }, (_, index) => {
    const rgb = outline[Math.floor(((index + 0.5) * outline.length) / SAMPLES)] ?? 0;
    return `#${rgb.toString(16).padStart(6, "0")}`;
  });
}

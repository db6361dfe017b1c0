/** Images that are drawn on the spot, so that none is kept in the repository. */
import sharp, { type Sharp } from "sharp";

/** A wordmark of 300 by 60, inside a transparent margin. */
export function logoSvg(colour: string, more = ""): string {
  const shapes = `<circle cx="80" cy="50" r="30"/><rect x="120" y="35" width="230" height="30"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 100"><g fill="${colour}">${shapes}</g>${more}</svg>`;
}

export function plainImage(width: number, height: number, background = "#3366cc"): Sharp {
  return sharp({ create: { width, height, channels: 4, background } });
}

/** About as hard to compress as a detailed photo. */
export async function noisyImage(width: number, height: number): Promise<Sharp> {
  const noise = { type: "gaussian", mean: 128, sigma: 60 } as const;
  const create = { width: 700, height: 500, channels: 3, background: "grey", noise } as const;
  const grain = await sharp({ create }).png().toBuffer();
  return sharp(grain).resize(width, height, { fit: "fill", kernel: "linear" });
}

/** A post to `/admin/brand`. */
export function imageForm(fields: Record<string, string>, content: string | Buffer): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set("file", new File([new Uint8Array(Buffer.from(content))], "image.png"));
  return form;
}

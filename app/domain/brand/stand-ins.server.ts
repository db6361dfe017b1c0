/** The icon and share image of a site that has changed its name or brand, but uploaded neither. */
import { SECOND_MS } from "~/platform/clock";
import { runIsolated } from "~/platform/isolation.server";
import { PLAIN_FILES } from "../images/image";
import { readImageFile } from "../images/store.server";
import { settings } from "../settings/store.server";
import { logoOn, palette } from "./current.server";
import type { drawStandIns, StandIns } from "./draw.server";

const LIMITS = { timeoutMs: 30 * SECOND_MS, heapMb: 64 };
const PLATE_MARGIN = 36;

let latest: { edition: string | null; drawing: Promise<StandIns> } | undefined;

/** The dial, in a square of 32. */
function dial(): string {
  const { lime, paper } = palette();
  return `<path d="M15 8a9 9 0 1 0 9 9h-9z" fill="${lime}"/><path d="M17 6a9 9 0 0 1 9 9h-9z" fill="${paper}"/>`;
}

function svg(width: number, height: number, content: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${content}</svg>`;
}

function icon(cornerRadius: number): string {
  const ground = `<rect width="32" height="32" rx="${cornerRadius}" fill="${palette().ink}"/>`;
  return svg(32, 32, ground + dial());
}

async function centrepiece(): Promise<string> {
  const logo = logoOn("dark", { width: 600, height: 220 });
  const png = logo && (await readImageFile(logo.imageId, PLAIN_FILES.logo));
  if (!logo || !png) return `<g transform="translate(392 107) scale(13)">${dial()}</g>`;

  const place = (margin: number): string => {
    const [width, height] = [logo.width + 2 * margin, logo.height + 2 * margin];
    return `x="${600 - width / 2}" y="${315 - height / 2}" width="${width}" height="${height}"`;
  };
  const plate = logo.plate ? `<rect ${place(PLATE_MARGIN)} rx="28" fill="${logo.plate}"/>` : "";
  return `${plate}<image ${place(0)} href="data:image/png;base64,${png.toString("base64")}"/>`;
}

/** It has no words, so it claims nothing and needs no font. */
async function shareCard(): Promise<string> {
  const { ink, lime, "ink-soft": raised } = palette();
  const ground = `<rect width="1200" height="630" fill="${ink}"/>
    <circle cx="0" cy="630" r="250" fill="${raised}"/><circle cx="1200" cy="0" r="190" fill="${lime}"/>`;
  return svg(1200, 630, ground + (await centrepiece()));
}

async function draw(): Promise<StandIns> {
  const drawings = { favicon: icon(7.5), touchIcon: icon(0), share: await shareCard() };
  const outcome = await runIsolated<typeof drawStandIns>("domain/brand/draw", drawings, LIMITS);
  if ("value" in outcome) return outcome.value;
  throw new Error(`The brand's images could not be drawn: ${JSON.stringify(outcome)}`);
}

/** Drawn when first asked for, and once for each edition of the brand. */
export async function standIn(name: keyof StandIns): Promise<Buffer> {
  const { edition } = settings().brand;
  if (latest?.edition !== edition) latest = { edition, drawing: draw() };
  try {
    return Buffer.from((await latest.drawing)[name]);
  } catch (error) {
    latest = undefined;
    throw error;
  }
}

/** Runs only in the isolated process. */
import sharp from "sharp";

type Name = "favicon" | "touchIcon" | "share";

export type StandIns = Record<Name, Uint8Array>;

function png(svg: string, width: number): Promise<Buffer> {
  return sharp(Buffer.from(svg)).resize(width).png().toBuffer();
}

export async function drawStandIns(svgs: Record<Name, string>): Promise<StandIns> {
  return {
    favicon: await png(svgs.favicon, 32),
    touchIcon: await png(svgs.touchIcon, 180),
    share: await png(svgs.share, 1200),
  };
}

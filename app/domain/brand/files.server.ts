/** What the brand puts at the addresses of the files in `public`. */
import fs from "node:fs/promises";
import path from "node:path";
import { publicFolder } from "~/platform/paths.server";
import { imagePath, PLAIN_FILES } from "../images/image";
import { readImageFile } from "../images/store.server";
import { settings } from "../settings/store.server";
import { hasOwnColours, isDefaultAgency, palette } from "./current.server";
import { recolour } from "./palette";
import { standIn } from "./stand-ins.server";

export type ReadFile = () => Promise<Buffer | null>;

const ARTWORK = /^\/(favicon|art(\/[\w-]{1,60}){1,2})\.svg$/;

async function recoloured(pathname: string): Promise<Buffer | null> {
  const colours = palette();
  const svg = await fs.readFile(path.join(publicFolder(), pathname), "utf8").catch(() => null);
  return svg === null ? null : Buffer.from(recolour(svg, colours));
}

/** An icon file with one entry, a PNG of 32 pixels. */
function asIco(png: Buffer | null): Buffer | null {
  if (!png) return null;
  const header = Buffer.from([
    0, 0, 1, 0, 1, 0, 32, 32, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 22, 0, 0, 0,
  ]);
  header.writeUInt32LE(png.length, 14);
  return Buffer.concat([header, png]);
}

function asSvg(png: Buffer | null): Buffer | null {
  if (!png) return null;
  const image = `<image width="1" height="1" href="data:image/png;base64,${png.toString("base64")}"/>`;
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">${image}</svg>`);
}

function uploadedIcon(imageId: string, pathname: string): ReadFile | undefined {
  if (pathname === "/favicon.ico") return () => readImageFile(imageId, "32.png").then(asIco);
  if (pathname === "/favicon.svg")
    return () => readImageFile(imageId, PLAIN_FILES.icon).then(asSvg);
  if (pathname === "/apple-touch-icon.png") return () => readImageFile(imageId, "180.png");
  return undefined;
}

function inOwnColours(pathname: string): ReadFile | undefined {
  if (pathname === "/favicon.ico") return () => standIn("favicon").then(asIco);
  if (pathname === "/apple-touch-icon.png") return () => standIn("touchIcon");
  return ARTWORK.test(pathname) ? () => recoloured(pathname) : undefined;
}

/** Undefined where the bundled file is right, or the path is not one of these. */
export function brandFile(pathname: string): ReadFile | undefined {
  if (isDefaultAgency()) return undefined;
  const { icon, share } = settings().brand;
  if (pathname === "/share.png") {
    return () => (share ? readImageFile(share.imageId, PLAIN_FILES.share) : standIn("share"));
  }
  const uploaded = icon ? uploadedIcon(icon.imageId, pathname) : undefined;
  return uploaded ?? (hasOwnColours() ? inOwnColours(pathname) : undefined);
}

/** Ends the address of such a file, so that no browser shows the one that it kept from before. */
export function brandQuery(): string {
  const { edition } = settings().brand;
  return edition ? `?v=${edition}` : "";
}

/** Social sites keep an image by its address, so each that this site may have has its own. */
export function sharePath(): string {
  const { share } = settings().brand;
  if (share) return imagePath(share.imageId, PLAIN_FILES.share);
  return isDefaultAgency() ? "/share.png" : `/share.png${brandQuery() || "?plain"}`;
}

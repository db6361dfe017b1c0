/** Decides from a file's content whether it can be converted. Runs only in the isolated process. */
import sharp, { type Metadata } from "sharp";
import { DomainError } from "../basics/errors";
import { MAX_MEGAPIXELS, MAX_SIDE, MAX_SVG_BYTES } from "./limits";

const NOT_AN_IMAGE = "That file is not an image that can be used. Choose a JPEG, PNG, WebP or SVG";
const HEIC =
  "That is a HEIC or AVIF photo, which cannot be read here. Export it as a JPEG and choose that";
const ANIMATED = "That image is animated. Choose a still one";

const HEIF_START = /^.{4}ftyp(hei[cxms]|hev[cxms]|m[is]f1|avi[fs])/s;
const RASTER_START = /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s;
const MARKUP_START = /^(\xef\xbb\xbf)?\s*</;

function isAnimatedPng(bytes: Buffer): boolean {
  const control = bytes.indexOf("acTL");
  return control !== -1 && control < bytes.indexOf("IDAT");
}

/** An SVG is drawn into pixels and never served, so this is about its look and not its safety. */
function checkSvg(bytes: Buffer): void {
  const source = bytes.toString("latin1");
  const root = source.search(/<svg[\s>]/);
  if (root === -1 || /<html[\s>]/i.test(source.slice(0, root))) throw new DomainError(NOT_AN_IMAGE);
  if (bytes.length > MAX_SVG_BYTES) {
    throw new DomainError("That SVG is larger than 2 MB. Export it as a PNG and choose that");
  }
  if (/<text[\s>]/.test(source)) {
    throw new DomainError(
      "That SVG has text that needs a font. Convert the text to outlines, or export it as a PNG",
    );
  }
  if (/<(image|use)\s[^<>]{0,2000}?href\s*=\s*["'](?!#|data:)/.test(source)) {
    throw new DomainError(
      "That SVG shows other files, which are never fetched. Embed them, or export it as a PNG",
    );
  }
}

function costOf({
  format,
  isProgressive,
  chromaSubsampling,
}: Metadata): keyof typeof MAX_MEGAPIXELS {
  if (format === "jpeg" && !isProgressive) return "cheap";
  if (format === "jpeg") return chromaSubsampling === "4:2:0" ? "usual" : "costly";
  return format === "webp" || (format === "png" && !isProgressive) ? "usual" : "costly";
}

function checkPixels(metadata: Metadata): void {
  const { width, height } = metadata;
  const limit = MAX_MEGAPIXELS[costOf(metadata)];
  if (width * height <= limit * 1e6 && Math.max(width, height) <= MAX_SIDE) return;
  throw new DomainError(
    `That image is ${width} × ${height} pixels, and one of its kind can have ${limit} megapixels ` +
      `and ${MAX_SIDE} pixels a side. Scale it down to about 2000 pixels and choose it again`,
  );
}

/** Reads only the header, so a huge image is refused before it costs anything. */
export async function inspectImage(bytes: Buffer): Promise<Metadata> {
  const start = bytes.toString("latin1", 0, 256);
  if (bytes.length === 0) throw new DomainError("That file is empty");
  if (HEIF_START.test(start)) throw new DomainError(HEIC);
  if (MARKUP_START.test(start)) checkSvg(bytes);
  else if (!RASTER_START.test(start)) throw new DomainError(NOT_AN_IMAGE);

  const metadata = await sharp(bytes, { limitInputPixels: false }).metadata();
  const { format, pages = 1 } = metadata;
  if (pages > 1 || (format === "png" && isAnimatedPng(bytes))) throw new DomainError(ANIMATED);
  if (format !== "svg") checkPixels(metadata);
  return metadata;
}

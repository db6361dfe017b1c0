/** A stored image's id ends in its size, so its addresses are known without a query. */

export type ImagePurpose = "picture" | "logo" | "icon" | "share";

export interface ImageSize {
  width: number;
  height: number;
}

export interface ImageSources extends ImageSize {
  src: string;
  srcSet: string;
}

/** For a file input. It only guides the chooser: the content decides. */
export const IMAGE_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/svg+xml";

/** For social sites, mail and PDFs, which take no WebP. */
export const PLAIN_FILES = {
  picture: "plain.jpg",
  share: "plain.jpg",
  logo: "plain.png",
  icon: "plain.png",
} satisfies Record<ImagePurpose, string>;

const IMAGE_ID = /^[0-9a-f]{24}-(\d{1,4})x(\d{1,4})$/;
const SMALLER_WIDTHS = [200, 400, 800, 1200];

export function isImageId(text: string): boolean {
  return IMAGE_ID.test(text);
}

export function imageIdOf(digest: string, { width, height }: ImageSize): string {
  return `${digest.slice(0, 24)}-${width}x${height}`;
}

export function imageSize(id: string): ImageSize {
  const [, width, height] = IMAGE_ID.exec(id) ?? [];
  return { width: Number(width), height: Number(height) };
}

/** The widths at which an image is kept as WebP, up to its own. */
export function widthsUpTo(width: number): number[] {
  return [...SMALLER_WIDTHS.filter((smaller) => smaller < width), width];
}

export function imagePath(id: string, file: string): string {
  return `/images/${id}/${file}`;
}

export function imageSources(id: string): ImageSources {
  const size = imageSize(id);
  const at = (width: number): string => imagePath(id, `${width}.webp`);
  const choices = widthsUpTo(size.width).map((width) => `${at(width)} ${width}w`);
  return { src: at(size.width), srcSet: choices.join(", "), ...size };
}

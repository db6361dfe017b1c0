import { imagePath, imageSources, isImageId, PLAIN_FILES } from "../images/image";
import type { Content } from "./fields";
import { type PageKind, type PictureCopy, SCHEMAS } from "./schemas";
import { placesIn } from "./stored";

/** Makes a picture ready for a page. `image` is a stored image's id, or a path in `public`. */
export function shownPicture(image: string): Omit<PictureCopy, "imageAlt"> {
  if (!isImageId(image)) return { image };
  // The JPEG is also what social sites get, when the picture leads its page.
  return { image: imagePath(image, PLAIN_FILES.picture), srcSet: imageSources(image).srcSet };
}

export function uploadsIn(kind: PageKind, content: Content | null): string[] {
  if (!content) return [];
  return [...placesIn(SCHEMAS[kind], content)]
    .filter(({ field }) => field.kind === "image")
    .map(({ value }) => String(value))
    .filter(isImageId);
}

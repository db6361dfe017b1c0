import clsx from "clsx";
import type { ReactNode } from "react";
import type { PictureCopy } from "~/domain/pages/schemas";
import { useBrand } from "../hooks/use-brand";

interface PictureProps {
  picture: PictureCopy;
  /** The frame's proportions, which hold its place while the image loads. */
  size: [width: number, height: number];
  /** For the image at the top of a page. The others wait until they are near the screen. */
  isLead?: boolean;
  className?: string;
}

export function Picture({ picture, size, isLead, className }: PictureProps): ReactNode {
  const query = useBrand()?.query ?? "";
  if (!picture.image) return null;
  const [width, height] = size;
  const isDrawing = picture.image.endsWith(".svg");
  return (
    <img
      src={isDrawing ? picture.image + query : picture.image}
      srcSet={picture.srcSet}
      sizes={picture.srcSet && `(max-width: ${width}px) 100vw, ${width}px`}
      alt={picture.imageAlt}
      width={width}
      height={height}
      // React 18 passes `fetchpriority` through only in lower case, which its types lack.
      {...(isLead ? { fetchpriority: "high" } : { loading: "lazy" })}
      style={{ aspectRatio: `${width} / ${height}` }}
      className={clsx(
        "w-full",
        isDrawing ? "object-contain" : "rounded-card object-cover",
        className,
      )}
    />
  );
}

import { clsx } from "clsx";
import type { ReactNode } from "react";

/** Draws what `serviceIconImage` gives, in the colour of the text. */
export function ServiceGlyph({
  image,
  className,
}: {
  image: string;
  className: string;
}): ReactNode {
  return (
    <span
      style={{ maskImage: image }}
      className={clsx("block shrink-0 bg-current mask-contain", className)}
    />
  );
}

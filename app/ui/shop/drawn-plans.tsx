import type { ReactNode } from "react";

/** `html` comes from `drawPlans`, where React has escaped all that the owner typed. */
export function DrawnPlans({ html }: { html: string | undefined }): ReactNode {
  return html && <div dangerouslySetInnerHTML={{ __html: html }} />;
}

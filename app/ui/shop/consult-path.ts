import type { Selection } from "~/domain/catalog/selection";
import { withQuery } from "~/web/shared/urls";

export function consultPath({ service, type, product }: Selection): string {
  return withQuery("/consult", { service, type, product });
}

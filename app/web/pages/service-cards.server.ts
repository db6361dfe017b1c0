import type { PictureCopy } from "~/domain/pages/schemas";
import type { ServicePage } from "~/domain/pages/site.server";
import type { ServiceCard } from "~/ui/marketing/service/service-cards";

/** Without its description, for a place where the words beside it say all. */
export function asDecoration({ image, srcSet }: PictureCopy): PictureCopy {
  return { image, srcSet, imageAlt: "" };
}

export function cardOf({ path, name, hero }: ServicePage): ServiceCard {
  return { path, name, headline: hero.headline, ...asDecoration(hero) };
}

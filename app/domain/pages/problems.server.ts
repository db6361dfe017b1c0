/** What is wrong with a page's content, as a message for each field of its form. */
import { isImageId } from "../images/image";
import { isReserved, SLUG } from "./addresses";
import { type Content, nameOf, ROOT_NAME } from "./fields";
import { addressOf, type Page } from "./page.server";
import { unsafeLinkIn } from "./prose";
import { SCHEMAS } from "./schemas";
import { ARTWORK } from "./starting.server";
import { type Place, placesIn } from "./stored";

/** A list's buttons work on an unfinished draft, and only publishing needs it whole. */
export type Purpose = "rearrange" | "save" | "publish";

export type Problems = Record<string, string>;

function problemAt({ field, key, value, parent }: Place, purpose: Purpose): string | undefined {
  const { label } = field;
  if ("limit" in field && [value].flat().join("\n").length > field.limit) {
    return `${label} must be at most ${field.limit.toLocaleString("en-US")} characters`;
  }
  if (field.kind === "image" && value && !isImageId(String(value)) && !ARTWORK.has(String(value))) {
    return "Choose one of the pictures, or upload your own";
  }
  if (purpose === "rearrange") return undefined;
  if (key === "imageAlt" && !value && isImageId(String(parent.image))) {
    return "Describe your picture in your own words, for people who cannot see it";
  }
  const link = field.kind === "prose" && (value as string[]).map(unsafeLinkIn).find(Boolean);
  if (link) {
    return `The link to ${link.slice(0, 60)} must start with https://, http://, mailto:, tel: or /`;
  }
  // Even a preview needs an address.
  const isNeeded = field.isRequired && (purpose === "publish" || key === "slug");
  return isNeeded && !value ? `${label} is required` : undefined;
}

/** Hidden pages and drafts hold their addresses too, so that showing or publishing one cannot clash. */
export function addressProblem(
  { id, kind }: Pick<Page, "id" | "kind">,
  slug: string,
  pages: Page[],
): string | undefined {
  const address = addressOf(kind, { slug });
  if (!SLUG.test(slug)) return "An address can have only the letters a to z, digits and hyphens";
  if (kind === "text" && isReserved(slug)) {
    return `The site itself uses ${address}. Choose another address`;
  }
  const kept = pages.filter(({ isDeleted }) => !isDeleted);
  // A version that is restored into another page's draft can name this one's address.
  if (kept.some((own) => own.id === id && addressOf(kind, own.live) === address)) return undefined;
  const holder = kept
    .filter((other) => other.id !== id)
    .find((other) => [other.live, other.draft].some((at) => addressOf(other.kind, at) === address));
  return holder && `${address} is taken by "${holder.title}". Choose another address`;
}

export function problemsWith(
  page: Page,
  content: Content,
  { purpose, pages }: { purpose: Purpose; pages: Page[] },
): Problems {
  const problems: Problems = {};
  const clash = content.slug && addressProblem(page, String(content.slug), pages);
  if (clash) problems[nameOf(ROOT_NAME, "slug")] = clash;
  for (const place of placesIn(SCHEMAS[page.kind], content)) {
    const problem = problemAt(place, purpose);
    if (problem) problems[place.name] = problem;
  }
  return problems;
}

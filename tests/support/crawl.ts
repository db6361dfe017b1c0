import { HttpClient, textOf } from "../../sandbox/site/http";

export interface Crawl {
  /** By path, all that people and search engines read: text, attributes and structured data. */
  words: Map<string, string>;
  /** Each with its status and the page that has it. */
  deadLinks: string[];
  /** The links that lead elsewhere. They are not followed. */
  outsideLinks: Set<string>;
}

const MAX_ADDRESSES = 400;
const STARTS = ["/", "/robots.txt", "/sitemap.xml", "/client/login", "/forgot-password"];
const NO_PAGE = "/no-such-page";

const matches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, found]) => found!);

async function wordsIn(html: string): Promise<string> {
  return [
    await textOf(new Response(html.replace(/<style.*?<\/style>/gs, ""))),
    ...matches(html, /\s(?:alt|content|title|placeholder|aria-label)="([^"]*)"/g),
    ...matches(html, /<script type="application\/ld\+json"[^>]*>(.*?)<\/script>/gs),
  ].join("\n");
}

/** Follows every address of the site that a visitor or a search engine can come upon. */
export async function crawl(site: { url: string }): Promise<Crawl> {
  const visitor = new HttpClient(site);
  const result: Crawl = { words: new Map(), deadLinks: [], outsideLinks: new Set() };
  const foundOn = new Map([...STARTS, NO_PAGE].map((path) => [path, "the start"]));
  const ownAddress = new RegExp(`(${site.url.replaceAll(".", "\\.")}[^\\s"<\\\\]*)`, "g");

  for (const [path, source] of foundOn) {
    if (foundOn.size > MAX_ADDRESSES) throw new Error(`The crawl does not end, at ${path}`);
    const response = await visitor.fetch(path);
    const body = await response.text();
    const type = response.headers.get("Content-Type") ?? "";
    // The portal answers a visitor with a page that asks them to sign in.
    const isAlive =
      path === NO_PAGE ? response.status === 404 : response.status < 400 || response.status === 401;
    if (!isAlive) result.deadLinks.push(`${response.status} ${path}, from ${source}`);

    const links = [response.headers.get("Location") ?? []].flat();
    if (/html|plain|application\/xml|json/.test(type)) {
      const words = type.includes("html") ? await wordsIn(body) : body;
      result.words.set(path, words);
      links.push(...matches(body, /\s(?:href|src)="([^"]*)"/g), ...matches(words, ownAddress));
    }
    for (const link of links) {
      const url = new URL(link.replaceAll("&amp;", "&"), site.url + path);
      url.searchParams.delete("redirectTo");
      const target = url.pathname + url.search;
      if (url.origin !== site.url) result.outsideLinks.add(url.href);
      else if (!foundOn.has(target) && !target.startsWith("/assets/")) foundOn.set(target, path);
    }
  }
  return result;
}

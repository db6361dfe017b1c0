/** Owners' running text, taken apart into paragraphs, lists and links. Nothing else is markup. */

export type Span = string | { text: string; href: string };

export type Block =
  | { kind: "paragraph"; spans: Span[] }
  | { kind: "bullets" | "numbers"; items: Span[][] };

// Word pastes its bullets as these, the last two from the Symbol and Wingdings fonts.
const BULLET = /^(?:[-*–] |[•·◦▪‣●○\uf0b7\uf0a7] ?)/;
const NUMBER = /^(\d{1,2})[.)] /;
// Brackets are part of a link when they come in a pair, as in `/wiki/Mercury_(planet)`.
const PAIR = String.raw`\([^\s<>()[\]]{0,100}\)|\[[^\s<>()[\]]{0,100}\]`;
const WORDS = String.raw`(?:[^[\]]|\[[^[\]]{0,100}\]){1,200}`;
const TARGET = String.raw`(?:[^\s()]|\([^\s()]{0,100}\)){1,500}`;
const BARE_URL = String.raw`https?://(?:[^\s<>()[\]]|${PAIR}){0,500}(?:[^\s<>()[\].,;:!?'"’”]|${PAIR})`;
const LINK = new RegExp(String.raw`\[(${WORDS})\]\((${TARGET})\)|${BARE_URL}`, "g");
// Browsers read `//host` and `/\host` as another site.
const SAFE_HREF = /^(?:https?:\/\/[^/]|mailto:.|tel:.|\/(?![/\\]))/i;

export function isListItem(line: string): boolean {
  return BULLET.test(line) || NUMBER.test(line);
}

/** The first target of a link that would not be made one. */
export function unsafeLinkIn(line: string): string | undefined {
  return [...line.matchAll(LINK)]
    .map(([, , href]) => href)
    .find((href) => href && !SAFE_HREF.test(href));
}

function spansOf(line: string): Span[] {
  const spans: Span[] = [];
  let position = 0;
  for (const { 0: whole, 1: text = whole, 2: href = whole, index } of line.matchAll(LINK)) {
    if (!SAFE_HREF.test(href)) continue;
    spans.push(line.slice(position, index), { text, href });
    position = index + whole.length;
  }
  return [...spans, line.slice(position)].filter(Boolean);
}

export function parseProse(lines: string[]): Block[] {
  const blocks: Block[] = [];
  for (const [index, line] of lines.entries()) {
    const last = blocks.at(-1);
    const number = Number(NUMBER.exec(line)?.[1]);
    // Numbered clauses with text between them keep their own numbers.
    const isNumbered =
      last?.kind === "numbers"
        ? number === last.items.length + 1
        : number === 1 && NUMBER.test(lines[index + 1] ?? "");
    if (!isNumbered && !BULLET.test(line)) {
      blocks.push({ kind: "paragraph", spans: spansOf(line) });
      continue;
    }
    const kind = isNumbered ? "numbers" : "bullets";
    const item = spansOf(line.replace(isNumbered ? NUMBER : BULLET, ""));
    if (last?.kind === kind) last.items.push(item);
    else blocks.push({ kind, items: [item] });
  }
  return blocks;
}

/** For an entry of a list that draws its own marks. */
export function withoutBullet(line: string): string {
  return line.replace(BULLET, "");
}

/** Line breaking and reading order. PDFKit sets every line from left to right. */

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

interface Room {
  width: number;
  measure: (text: string) => number;
}

function fill(pieces: string[], separator: string, { width, measure }: Room): string[] {
  const lines: string[] = [];
  let used = Infinity;
  for (const piece of pieces) {
    used += measure(separator) + measure(piece);
    if (used <= width) {
      lines[lines.length - 1] += separator + piece;
    } else {
      lines.push(piece);
      used = measure(piece);
    }
  }
  return lines;
}

function breakWord(word: string, room: Room): string[] {
  if (room.measure(word) <= room.width) return [word];
  const letters = Array.from(graphemes.segment(word), ({ segment }) => segment);
  return fill(letters, "", room);
}

/** Breaks at spaces, and inside a word only when it is wider than a whole line. */
export function wrap(text: string, room: Room): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const words = paragraph.trim().split(/\s+/);
    const pieces = words.flatMap((word) => breakWord(word, room));
    return fill(pieces, " ", room);
  });
}

// A phrase starts with a right-to-left letter, and runs on over numbers, brackets and punctuation.
const RTL_LETTER = String.raw`(?:(?=\p{L})[\p{scx=Hebrew}\p{scx=Arabic}]\p{M}*)`;
const PUNCTUATION = String.raw`[^\p{L}\p{M}\p{N}()]`;
const BRACKETED = String.raw`\((?:${RTL_LETTER}|\p{N}|${PUNCTUATION})*\)`;
const CONTINUATION = String.raw`${PUNCTUATION}*(?:${RTL_LETTER}|\p{N}|${BRACKETED})`;
const RTL_PHRASE = new RegExp(`(${RTL_LETTER}(?:${CONTINUATION})*)`, "u");
const PHRASE_PART = new RegExp(String.raw`${RTL_LETTER}+|\p{N}+(?:[.,:/-]\p{N}+)*|.`, "gu");
const MIRRORED: Record<string, string> = { "(": ")", ")": "(" };

function reversePhrase(phrase: string): string[] {
  const parts = (phrase.match(PHRASE_PART) ?? []).toReversed();
  // Digit by digit, or the font would turn an Arabic number round as it does a word.
  return parts.flatMap((part) => (/^\p{N}/u.test(part) ? [...part] : (MIRRORED[part] ?? part)));
}

/**
 * The pieces of a line from left to right. The font turns each Hebrew or Arabic word round by
 * itself, so only the order of the words in a phrase is reversed here.
 */
export function leftToRight(line: string): string[] {
  return line
    .split(RTL_PHRASE)
    .flatMap((piece, index) => (index % 2 === 1 ? reversePhrase(piece) : piece))
    .filter(Boolean);
}

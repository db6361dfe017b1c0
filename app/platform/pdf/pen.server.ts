import { createRequire } from "node:module";
import { leftToRight, wrap } from "./lines";

const INK = "#0c2420";
const MUTED = "#4f5f59";
const REGULAR = "DejaVuSansCondensed";
const BOLD = "DejaVuSansCondensed-Bold";

const STYLES = {
  title: { font: BOLD, size: 20, color: INK, lineHeight: 26 },
  heading: { font: BOLD, size: 12, color: INK, lineHeight: 18 },
  strong: { font: BOLD, size: 9.5, color: INK, lineHeight: 14 },
  body: { font: REGULAR, size: 9.5, color: INK, lineHeight: 14 },
  quiet: { font: REGULAR, size: 9.5, color: MUTED, lineHeight: 14 },
  small: { font: REGULAR, size: 8, color: MUTED, lineHeight: 14 },
};

export type Style = keyof typeof STYLES;

export interface Line {
  text: string;
  style: Style;
  height: number;
}

export const PLACEHOLDER = "□";
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** PDFKit has no public way to ask which characters the current font has. */
interface WithCurrentFont {
  _font: { font: { hasGlyphForCodePoint(codePoint: number): boolean } };
}

/** Measures and draws lines of text in an embedded font. */
export class Pen {
  /** Whether a character has been drawn as the placeholder. */
  hasSubstituted = false;

  constructor(private readonly pdf: PDFKit.PDFDocument) {
    const { resolve } = createRequire(import.meta.url);
    for (const font of [REGULAR, BOLD]) {
      pdf.registerFont(font, resolve(`dejavu-fonts-ttf/ttf/${font}.ttf`));
    }
  }

  lines(text: string, style: Style, width: number): Line[] {
    this.select(style);
    const measure = (piece: string): number => this.widthOf(this.printable(piece));
    return wrap(text, { width, measure }).map((line) => ({
      text: line,
      style,
      height: STYLES[style].lineHeight,
    }));
  }

  /** `x` is where the line starts, or where it ends when aligned to the right. */
  draw({ text, style }: Pick<Line, "text" | "style">, x: number, y: number, align?: "right"): void {
    this.select(style).fillColor(STYLES[style].color);
    const shown = this.printable(text);
    this.hasSubstituted ||= shown !== text && shown.includes(PLACEHOLDER);

    let left = align === "right" ? x - this.widthOf(shown) : x;
    for (const piece of leftToRight(shown)) {
      this.pdf.text(piece, left, y, { lineBreak: false });
      left += this.widthOf(piece);
    }
  }

  private select(style: Style): PDFKit.PDFDocument {
    return this.pdf.font(STYLES[style].font).fontSize(STYLES[style].size);
  }

  private widthOf(text: string): number {
    return this.pdf.widthOfString(text);
  }

  private printable(text: string): string {
    const { font } = (this.pdf as unknown as WithCurrentFont)._font;
    return text.replace(/[^ -~]/gu, (character) => {
      if (font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)) return character;
      return INVISIBLE.test(character) ? "" : PLACEHOLDER;
    });
  }
}

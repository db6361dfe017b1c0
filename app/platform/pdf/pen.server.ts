import { leftToRight } from "./direction";
import { Fonts, type Run } from "./fonts.server";
import { wrap } from "./lines";

/** Named as in `ui/theme.css`. */
export type PdfColors = Record<"ink" | "muted" | "brand" | "lime" | "paper" | "line", string>;

const STYLES = {
  title: { font: "bold", size: 22, color: "ink", lineHeight: 31 },
  heading: { font: "bold", size: 12, color: "ink", lineHeight: 18 },
  /** These two are for a panel of ink. */
  totalLabel: { font: "bold", size: 12, color: "paper", lineHeight: 14 },
  total: { font: "bold", size: 12, color: "lime", lineHeight: 14 },
  strong: { font: "bold", size: 9.5, color: "ink", lineHeight: 14 },
  body: { font: "regular", size: 9.5, color: "ink", lineHeight: 14 },
  link: { font: "regular", size: 9.5, color: "brand", lineHeight: 14 },
  quiet: { font: "regular", size: 9.5, color: "muted", lineHeight: 14 },
  small: { font: "regular", size: 8, color: "muted", lineHeight: 14 },
} as const;

/** From the top of a line to the baseline that its fonts share, as a part of the size. */
const ASCENT = 0.928;
/** The outline that makes a font of one weight bold, likewise. */
const EMBOLDENING = 0.035;

export type Style = keyof typeof STYLES;

export interface Line {
  /** From left to right. */
  runs: Run[];
  style: Style;
  height: number;
}

/** Measures and draws lines of text in embedded fonts. */
export class Pen {
  /** Whether a character has been drawn as the placeholder. */
  hasSubstituted = false;
  private readonly fonts: Fonts;

  constructor(
    private readonly pdf: PDFKit.PDFDocument,
    private readonly colors: PdfColors,
  ) {
    this.fonts = new Fonts(pdf);
  }

  lines(text: string, style: Style, width: number): Line[] {
    const { font, lineHeight: height } = STYLES[style];
    const runsOf = (piece: string): Run[] => this.fonts.runs(piece, font);
    const measure = (piece: string): number => this.widthOf(runsOf(piece), style);
    // Composed, since the Korean font has whole syllables and not their parts.
    const paragraphs = text.normalize("NFC").split("\n");
    return paragraphs
      .flatMap((paragraph) => leftToRight(wrap(paragraph, { width, measure })))
      .map((pieces) => ({ runs: pieces.flatMap(runsOf), style, height }));
  }

  /** `x` is where the line starts, or where it ends when aligned to the right. */
  draw({ runs, style }: Line, x: number, y: number, align?: "right"): void {
    const { font, size } = STYLES[style];
    const color = this.colors[STYLES[style].color];
    let left = align === "right" ? x - this.widthOf(runs, style) : x;
    for (const run of runs) {
      const stroke = font === "bold" && run.font !== font;
      if (stroke) this.pdf.strokeColor(color).lineWidth(size * EMBOLDENING);
      const options = { lineBreak: false, baseline: "alphabetic", fill: true, stroke } as const;
      this.pdf
        .font(run.font, size)
        .fillColor(color)
        .text(run.text, left, y + size * ASCENT, options);
      left += this.widthOf([run], style);
      if (run.isPlaceholder) this.hasSubstituted = true;
    }
  }

  widthOf(runs: Run[], style: Style): number {
    const { size } = STYLES[style];
    return runs.reduce(
      (sum, { font, text }) => sum + this.pdf.font(font, size).widthOfString(text),
      0,
    );
  }
}

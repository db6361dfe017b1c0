import { buffer } from "node:stream/consumers";
import { PLACEHOLDER } from "./fonts.server";
import { type Line, type PdfColors, Pen, type Style } from "./pen.server";

export const PDF_TYPE = "application/pdf";

/** In points. */
const PAGES = {
  letter: { width: 612, height: 792, top: 60, bottom: 724, left: 54, right: 558 },
  a4: { width: 595.28, height: 841.89, top: 60, bottom: 774, left: 54, right: 541.28 },
};
const GUTTER = 12;
/** How far panels and rules reach beyond the text. */
const BLEED = 12;
const MARK_SIZE = 40;
const PLATE_MARGIN = 7;

/** Text in a style, and the address that a click on it opens. A missing text takes no room. */
export type Paragraph = [style: Style, text: string | null | undefined, url?: string];

export interface SheetColumn {
  /** The column's part of the page's width, relative to the others. */
  share: number;
  /** A fixed width, which is set aside before the rest is shared. */
  points?: number;
  align?: "right";
}

interface Placed {
  line: Line;
  x: number;
  /** From the top of its row. */
  offset: number;
  align?: "right";
  url?: string;
}

interface Panel {
  fill: "paper" | "ink";
  padding: number;
  /** The first column that it lies behind. */
  fromColumn?: number;
}

function heightOf(placed: Placed[]): number {
  return placed.reduce((height, { line, offset }) => Math.max(height, offset + line.height), 0);
}

export interface SheetLook {
  colors: PdfColors;
  /** Its size is in points, and `plate` is a colour to put behind it. */
  logo: { png: Buffer; width: number; height: number; plate: string | null } | null;
}

interface About {
  title: string;
  author: string;
  date: Date;
  paper: keyof typeof PAGES;
  look: SheetLook;
}

/** A PDF that is written from top to bottom in rows, and starts new pages as it needs them. */
export class Sheet {
  private readonly pen: Pen;
  private y = 0;
  private pageNumber = 0;
  private pageHeading: (() => void) | null = null;

  private constructor(
    private readonly pdf: PDFKit.PDFDocument,
    private readonly title: string,
    private readonly page: (typeof PAGES)[About["paper"]],
    private readonly look: SheetLook,
  ) {
    this.pen = new Pen(pdf, look.colors);
    this.addPage();
  }

  static async open({ title, author, date, paper, look }: About): Promise<Sheet> {
    // Loaded on first use, so that an idle server does not hold it in memory.
    const { default: PdfDocument } = await import("pdfkit");
    const info = { Title: title, Author: author, CreationDate: date };
    const pdf = new PdfDocument({ autoFirstPage: false, lang: "en-US", info });
    return new Sheet(pdf, title, PAGES[paper], look);
  }

  /** Cells side by side. A row moves to the next page whole, unless it would fill much of it. */
  row(columns: SheetColumn[], cells: Paragraph[][]): void {
    const placed = this.place(columns, cells);
    if (this.staysWhole(placed)) this.keepRoom(heightOf(placed));
    this.write(placed);
  }

  /** A row on a rounded ground. One that has to run over pages goes without it. */
  panel(
    columns: SheetColumn[],
    cells: Paragraph[][],
    { fill, padding, fromColumn = 0 }: Panel,
  ): void {
    const placed = this.place(columns, cells);
    if (!this.staysWhole(placed)) return this.write(placed);
    const height = heightOf(placed) + 2 * padding;
    this.keepRoom(height);
    const left = (this.spans(columns)[fromColumn]?.left ?? this.page.left) - BLEED;
    this.pdf
      .roundedRect(left, this.y, this.page.right + BLEED - left, height, 8)
      .fill(this.look.colors[fill]);
    // A line's spare height is below its letters.
    this.gap(padding + 1.5);
    this.write(placed);
    this.gap(padding - 1.5);
  }

  text(...paragraphs: Paragraph[]): void {
    this.row([{ share: 1 }], [paragraphs]);
  }

  /** Of the widest, were none of them wrapped. */
  widthOf(paragraphs: Paragraph[]): number {
    const lines = paragraphs.flatMap(([style, text]) =>
      this.pen.lines(text ?? "", style, Number.MAX_VALUE),
    );
    return Math.max(0, ...lines.map(({ runs, style }) => this.pen.widthOf(runs, style)));
  }

  gap(points: number): void {
    this.y += points;
  }

  /** The logo or the dial, at the right margin. It takes no room: leave it the column returned. */
  mark(): SheetColumn {
    const {
      pdf,
      look: { logo },
    } = this;
    if (!logo) {
      this.dial();
      return { share: 1 };
    }
    const margin = logo.plate ? PLATE_MARGIN : 0;
    const width = logo.width + 2 * margin;
    const left = this.page.right + BLEED - width;
    if (logo.plate)
      pdf.roundedRect(left, this.y, width, logo.height + 2 * margin, 8).fill(logo.plate);
    pdf.image(logo.png, left + margin, this.y + margin, { fit: [logo.width, logo.height] });
    return { share: 0, points: Math.max(width - BLEED, 0) };
  }

  /** Starts a table whose headings repeat on each page, and returns the way to add a row. */
  table(columns: (SheetColumn & { header: string })[]): (cells: Paragraph[][]) => void {
    const headers = columns.map(({ header }): Paragraph[] => [["small", header]]);
    this.endTable();
    this.keepRoom(80);
    this.pageHeading = () => {
      this.panel(columns, headers, { fill: "paper", padding: 4 });
      this.gap(9);
    };
    this.pageHeading();
    return (cells) => {
      this.row(columns, cells);
      this.rule();
    };
  }

  /** Stops the headings from repeating. */
  endTable(): void {
    this.pageHeading = null;
  }

  /** Starts a new page unless this one has that much left. */
  keepRoom(points: number): void {
    if (this.y + points > this.page.bottom) this.addPage();
  }

  addPage(): void {
    this.pageNumber += 1;
    this.pdf.addPage({ size: [this.page.width, this.page.height], margin: 0 });
    this.pdf.rect(0, 0, this.page.width, 12).fill(this.look.colors.ink);
    this.pdf.rect(this.page.right + BLEED - 72, 0, 72, 12).fill(this.look.colors.lime);
    const footer = `${this.title} · Page ${this.pageNumber}`;
    for (const line of this.pen.lines(footer, "small", Number.MAX_VALUE)) {
      this.pen.draw(line, this.page.right, this.page.bottom + 22, "right");
    }
    this.y = this.page.top;
    this.pageHeading?.();
  }

  /** The bytes written so far, so that a long document is never held whole. */
  drain(): Buffer {
    return (this.pdf.read() as Buffer | null) ?? Buffer.alloc(0);
  }

  /** Ends the document, and returns the bytes that have not been drained. */
  finish(): Promise<Buffer> {
    this.endTable();
    if (this.pen.hasSubstituted) {
      this.gap(14);
      this.text([
        "small",
        `${PLACEHOLDER} stands for a character that this document's font lacks. The client portal shows the full text.`,
      ]);
    }
    this.pdf.end();
    return buffer(this.pdf);
  }

  private dial(): void {
    const { pdf } = this;
    pdf
      .save()
      .translate(this.page.right + BLEED - MARK_SIZE, this.y)
      .scale(MARK_SIZE / 32);
    pdf.roundedRect(0, 0, 32, 32, 9).fill(this.look.colors.ink);
    pdf.path("M15 8a9 9 0 1 0 9 9h-9z").fill(this.look.colors.lime);
    pdf.path("M17 6a9 9 0 0 1 9 9h-9z").fill(this.look.colors.paper);
    pdf.restore();
  }

  private spans(columns: SheetColumn[]): { left: number; width: number; align?: "right" }[] {
    const shares = columns.reduce((total, { share }) => total + share, 0);
    const fixed = columns.reduce((total, { points = 0 }) => total + points, 0);
    const room = this.page.right - this.page.left - GUTTER * (columns.length - 1) - fixed;
    let next = this.page.left;
    return columns.map(({ share, points = 0, align }) => {
      const span = { left: next, width: points + (room * share) / shares, align };
      next += span.width + GUTTER;
      return span;
    });
  }

  private place(columns: SheetColumn[], cells: Paragraph[][]): Placed[] {
    return this.spans(columns).flatMap(({ left, width, align }, index) => {
      const x = align === "right" ? left + width : left;
      let bottom = 0;
      return (cells[index] ?? []).flatMap(([style, text, url]) =>
        (text ? this.pen.lines(text, style, width) : []).map((line) => {
          bottom += line.height;
          return { line, x, offset: bottom - line.height, align, url };
        }),
      );
    });
  }

  private staysWhole(placed: Placed[]): boolean {
    return heightOf(placed) < (this.page.bottom - this.page.top) / 2;
  }

  private write(placed: Placed[]): void {
    let top = this.y;
    for (const { line, x, offset, align, url } of placed.toSorted((a, b) => a.offset - b.offset)) {
      if (top + offset + line.height > this.page.bottom) {
        this.addPage();
        top = this.y - offset;
      }
      this.pen.draw(line, x, top + offset, align);
      if (url)
        this.pdf.link(x, top + offset, this.pen.widthOf(line.runs, line.style), line.height, url);
    }
    this.y = top + heightOf(placed);
  }

  private rule(): void {
    const { left, right } = this.page;
    const y = this.y + 5;
    this.pdf
      .moveTo(left - BLEED, y)
      .lineTo(right + BLEED, y)
      .lineWidth(0.6)
      .stroke(this.look.colors.line);
    this.gap(13);
  }
}

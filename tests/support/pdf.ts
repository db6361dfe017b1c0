import { buffer } from "node:stream/consumers";
import { inflateSync } from "node:zlib";

/** Reads back the text of the PDFs that PDFKit writes, through each font's own character map. */

function objectsOf(pdf: string): Map<string, string> {
  const objects = [...pdf.matchAll(/\n(\d+) 0 obj\n(.*?)\nendobj/gs)];
  return new Map(objects.map(([, id, body]) => [id!, body!]));
}

function inflate(object: string): string {
  const bytes = object.slice(object.indexOf("stream\n") + 7, object.lastIndexOf("\nendstream"));
  return inflateSync(Buffer.from(bytes, "latin1")).toString("latin1");
}

function hexStrings(source: string): string[] {
  return Array.from(source.matchAll(/<([\da-f ]*)>/g), ([, hex]) => hex!.replaceAll(" ", ""));
}

/** The text of each glyph, by its number. */
function glyphTexts(characterMap: string): string[] {
  return Array.from(characterMap.matchAll(/\[(.*?)\]/g))
    .flatMap(([, range]) => hexStrings(range!))
    .map((hex) => Buffer.from(hex, "hex").swap16().toString("utf16le"));
}

/** The text of each page in drawing order, with a line for each piece. */
export function pdfPages(bytes: Uint8Array): string[] {
  const pdf = Buffer.from(bytes).toString("latin1");
  const objects = objectsOf(pdf);
  const follow = (source: string, key: string): string =>
    objects.get(new RegExp(`/${key} (\\d+) 0 R`).exec(source)![1]!)!;

  const fonts = new Map<string, string[]>();
  for (const [, name] of pdf.matchAll(/\/(F\d+) \d+ 0 R/g)) {
    fonts.set(name!, glyphTexts(inflate(follow(follow(pdf, name!), "ToUnicode"))));
  }

  const pages = [...objects.values()].filter((object) => object.includes("/Type /Page\n"));
  return pages.map((page) => {
    const blocks = inflate(follow(page, "Contents")).matchAll(/^BT\n(.*?)^ET$/gms);
    const pieces = Array.from(blocks, ([, block]) => {
      const glyphs = fonts.get(/\/(F\d+) /.exec(block!)![1]!)!;
      const codes = hexStrings(block!).join("").match(/.{4}/g) ?? [];
      return codes.map((code) => glyphs[parseInt(code, 16)]).join("");
    });
    return pieces.join("\n");
  });
}

export async function pdfText(pdf: Uint8Array | AsyncIterable<Buffer>): Promise<string> {
  return pdfPages(pdf instanceof Uint8Array ? pdf : await buffer(pdf)).join("\n");
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { leftToRight, wrap } from "~/platform/pdf/lines";
import { Sheet } from "~/platform/pdf/sheet.server";
import { pdfPages, pdfText } from "../support/pdf";

async function print(text: string): Promise<Buffer> {
  const sheet = await Sheet.open({ title: "Sample", author: "Test", date: new Date(0) });
  sheet.text(["strong", text], ["body", text]);
  return sheet.finish();
}

test("Latin, Greek, Cyrillic, Armenian and Georgian print in both weights", async () => {
  const names = "Zoë Łódź Nguyễn İğdır Παπαδοπούλου Иванова Їжак Հայաստան საქართველო";
  expect(await pdfText(await print(names))).toBe(`Sample · Page 1\n${names}\n${names}`);
});

test("a character that the font lacks is marked and explained, never dropped", async () => {
  const printed = await pdfText(await print("Zoë 李雷 ไทย"));
  expect(printed).toContain("Zoë □□ □□□");
  expect(printed).toContain("□ stands for a character that this document's font lacks.");
});

test("Hebrew and Arabic phrases read from right to left, and their numbers do not", () => {
  expect(leftToRight("Zoë 12 (a)")).toEqual(["Zoë 12 (a)"]);
  expect(leftToRight("To: תל אביב 12 Israel").join("|")).toBe("To: |1|2| |אביב| |תל| Israel");
  expect(leftToRight("חברה (מרכז)")).toEqual(["(", "מרכז", ")", " ", "חברה"]);
  expect(leftToRight("شارع ١٢")).toEqual(["١", "٢", " ", "شارع"]);
});

test("wrapping keeps every character, in lines that fit", () => {
  const fits = (line: string): boolean => line.length <= 12;
  const bare = (text: string): string => text.replace(/\s/g, "");
  const texts = fc.string({
    unit: fc.constantFrom(..."aaaßя李😀 \t\n"),
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(texts, (text) => {
      const lines = wrap(text, { width: 12, measure: (piece) => piece.length });
      expect(lines.every(fits)).toBe(true);
      expect(bare(lines.join(""))).toBe(bare(text));
    }),
    { seed: 1 },
  );
});

test("a row taller than a page continues under the headings of the next", async () => {
  const sheet = await Sheet.open({ title: "Sample", author: "Test", date: new Date(0) });
  const lines = Array.from({ length: 100 }, (_, index) => `Line ${index}`);
  sheet.table([{ header: "Note", share: 1 }])([[["body", lines.join("\n")]]]);

  const pages = pdfPages(await sheet.finish()).map((page) => page.split("\n"));
  expect(pages.map((page) => page.slice(0, 2))).toEqual(
    [1, 2, 3].map((number) => [`Sample · Page ${number}`, "Note"]),
  );
  expect(pages.flatMap((page) => page.slice(2))).toEqual(lines);
});

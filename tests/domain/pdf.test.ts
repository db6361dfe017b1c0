import fc from "fast-check";
import { expect, test } from "vitest";
import { sheetLook } from "~/domain/brand/print.server";
import { leftToRight } from "~/platform/pdf/direction";
import { wrap } from "~/platform/pdf/lines";
import { Sheet } from "~/platform/pdf/sheet.server";
import { pdfPages, pdfText } from "../support/pdf";

async function print(text: string): Promise<Buffer> {
  const sheet = await Sheet.open({
    title: "Sample",
    author: "Test",
    date: new Date(0),
    look: await sheetLook(null),
    paper: "letter",
  });
  sheet.text(["strong", text], ["body", text]);
  return sheet.finish();
}

test("Latin, Greek, Cyrillic, Armenian and Georgian print in both weights", async () => {
  const names = "Zoë Łódź Nguyễn İğdır Παπαδοπούλου Иванова Їжак Հայաստան საქართველო";
  expect(await pdfText(await print(names))).toBe(`Sample · Page 1\n${names}\n${names}`);
});

test("a character that the font lacks is marked and explained, never dropped", async () => {
  const printed = await pdfText(await print("Zoë ไทย"));
  expect(printed).toContain("Zoë □□□");
  expect(printed).toContain("□ stands for a character that this document's font lacks.");
});

test("Chinese, Japanese and Korean print in both weights, from fonts embedded only then", async () => {
  const names = "Zoë 李雷 陳美玲 髙橋さくら タナカ・ユウ（株）김민준";
  const printed = await pdfText(await print(names.normalize("NFD")));
  expect(printed.replaceAll("\n", "")).toBe(`Sample · Page 1${names}${names}`);

  const embedded = async (text: string) =>
    new Set((await print(text)).toString("latin1").match(/SourceHanSans\w\w/g));
  expect(await embedded("Zoë ไทย")).toEqual(new Set());
  expect(await embedded("김민준")).toEqual(new Set(["SourceHanSansKR"]));
});

test.each([
  ["Zoë 12 (a)", "Zoë 12 (a)"],
  ["To: תל אביב 12 Israel", "To: |12| |אביב| |תל| Israel"],
  ["חברה (מרכז)", "(|מרכז|)| |חברה"],
  ["شارع ١٢", "١|٢| |شارع"],
  ["פגישה עם Acme Ltd על האתר.", ".|האתר| |על| |Acme Ltd| |עם| |פגישה"],
  ["הנחה [25%] על $300", "$300| |על| |[|25%|]| |הנחה"],
])("%s is set in its reading order", (line, pieces) => {
  expect(leftToRight([line])).toEqual([pieces.split("|")]);
});

test("a right-to-left paragraph keeps its direction on a line that starts in Latin", () => {
  expect(leftToRight(["פגישה עם", "Acme היום"])[1]).toEqual(["היום", " ", "Acme"]);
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
  const sheet = await Sheet.open({
    title: "Sample",
    author: "Test",
    date: new Date(0),
    look: await sheetLook(null),
    paper: "letter",
  });
  const lines = Array.from({ length: 100 }, (_, index) => `Line ${index}`);
  sheet.table([{ header: "Note", share: 1 }])([[["body", lines.join("\n")]]]);

  const pages = pdfPages(await sheet.finish()).map((page) => page.split("\n"));
  expect(pages.map((page) => page.slice(0, 2))).toEqual(
    [1, 2, 3].map((number) => [`Sample · Page ${number}`, "Note"]),
  );
  expect(pages.flatMap((page) => page.slice(2))).toEqual(lines);
});

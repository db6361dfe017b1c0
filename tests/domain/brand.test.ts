import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { resetBrand, setColours, setLogo, setShareImage } from "~/domain/brand/change.server";
import { contrast, hexOf } from "~/domain/brand/colour";
import {
  adjustmentsOf,
  DEFAULT_COLOURS,
  DEFAULT_PALETTE,
  derivePalette,
  plateFor,
} from "~/domain/brand/palette";
import { readColour } from "~/domain/brand/typed-colour.server";
import { removeUnusedImages } from "~/domain/images/uses.server";
import { mailLetterhead } from "~/domain/mail/letterhead.server";
import { documentPdf } from "~/domain/orders/document-pdf.server";
import { publishedSite } from "~/domain/pages/store.server";
import { settings, storeSettings } from "~/domain/settings/store.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { DAY_MS, fromNow, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { describePage } from "~/web/pages/seo.server";
import { pageBrand } from "~/web/request/page-brand.server";
import { makeClient } from "../../sandbox/samples/factories";
import { logoSvg } from "../../sandbox/samples/images";
import { upload } from "../../sandbox/samples/upload";
import { freshDatabase } from "../support/domain";
import { issueInvoice } from "../support/invoicing";
import { freshOutbox, queue } from "../support/outbox";
import { pdfPages } from "../support/pdf";

const THEME = Object.fromEntries(
  Array.from(
    fs.readFileSync("app/ui/theme.css", "utf8").matchAll(/--color-([\w-]+): (#\w{6})/g),
    ([, name, value]) => [name!, value!],
  ),
);
const STATES = ["success", "info", "warning", "caution", "danger"];
const LIGHT = ["white", "paper", "sand", "brand-soft", ...STATES.map((state) => `${state}-soft`)];
const ALWAYS_DARKER = /^(deep-|ink|muted|brand|edge)/;
const TINTS = Object.keys(THEME).filter(
  (name) => !ALWAYS_DARKER.test(name) && !STATES.includes(name),
);

/** What is drawn on what, and the contrast that WCAG AA asks of it. */
const PAIRS: [string[], string[], number][] = [
  [["ink"], TINTS, 4.5],
  [["muted", "brand", "brand-deep", ...STATES], LIGHT, 4.5],
  [["white", "paper", "mist", "lime"], ["ink", "ink-soft"], 4.5],
  [["brand-deep"], ["lime"], 4.5],
  [["edge"], ["white", "paper"], 3],
];

test("any two colours give a palette in which text and controls meet WCAG AA", () => {
  const channel = fc.oneof(fc.integer({ min: 0, max: 255 }), fc.constantFrom(0, 128, 255));
  const colour = fc.tuple(channel, channel, channel).map(hexOf);
  const { accent, dark } = DEFAULT_COLOURS;
  const examples = [
    { accent, dark },
    { accent, dark: "#ffffff" },
    { accent: "#000000", dark: "#000000" },
  ];
  const property = fc.property(fc.record({ accent: colour, dark: colour }), (colours) => {
    const tokens: Record<string, string> = { ...THEME, ...derivePalette(colours) };
    const failures = PAIRS.flatMap(([texts, grounds, least]) =>
      texts.flatMap((text) =>
        grounds
          .filter((ground) => !(contrast(tokens[text]!, tokens[ground]!) >= least))
          .map((ground) => `${text} on ${ground}`),
      ),
    );
    expect(failures).toEqual([]);
  });
  fc.assert(property, { seed: 18, numRuns: 400, examples: examples.map((pair) => [pair]) });
  expect(contrast("#767676", "#ffffff")).toBeCloseTo(4.54, 2);
});

test("the default palette is the theme's, and the artwork has no other colour", () => {
  expect(THEME).toMatchObject(DEFAULT_PALETTE);
  const drawings = fs
    .readdirSync("public", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".svg"));
  const used = drawings.flatMap(
    (name) => fs.readFileSync(`public/${name}`, "utf8").match(/#[\da-f]{3,8}\b/gi) ?? [],
  );
  expect(Object.values(DEFAULT_PALETTE)).toEqual(expect.arrayContaining([...new Set(used)]));
});

test("a colour is kept wherever it can be read, and each adjustment is named", () => {
  const places = (accent: string, dark: string) =>
    adjustmentsOf({ accent, dark }).map(({ where }) => where);
  expect(places(DEFAULT_COLOURS.accent, DEFAULT_COLOURS.dark)).toEqual([]);
  expect(places("#ffb000", "#101828")).toEqual(["The accent on light surfaces"]);
  expect(places("#1d3fb0", "#ffffff")).toEqual(["The dark colour", "The accent on dark surfaces"]);
});

test("colours are read as people type them", () => {
  const same = [
    "#FF0000",
    "ff0000",
    "#f00",
    "rgb(255, 0, 0);",
    "255 0 0",
    "RGB 255,0,0",
    "hsl(0, 100%, 50%)",
    "Red",
  ];
  expect(same.map(readColour)).toEqual(same.map(() => "#ff0000"));
  expect(["Royal Blue", "hsl(210deg 50% 40%)"].map(readColour)).toEqual(["#4169e1", "#336699"]);
  const wrong = ["#12345", "rgb(256,0,0)", "constructor", "red;color:blue", "hsl(0,200%,5%)"];
  expect(wrong.filter(readColour)).toEqual([]);
});

test("a logo gets a plate only where much of it would be lost", () => {
  const onDark = (outline: string[]) => plateFor(outline, "#0c2420", "#ffffff");
  expect(onDark(["#000000", "#e63946", "#e63946"])).toBe("#ffffff");
  expect([["#ffffff"], ["#e63946"], ["#000000", "#ffffff", "#ffffff"], []].map(onDark)).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test("mail and new documents carry the brand, and an issued document keeps its own", async () => {
  const mailbox = await freshOutbox();
  const client = await makeClient();
  async function issue(): Promise<() => Promise<Buffer>> {
    const orderId = await issueInvoice(client, {
      lines: [{ description: "A", unitPriceCents: 100 }],
    });
    const { id } = await db.billingDocument.findFirstOrThrow({ where: { orderId } });
    return async () => (await documentPdf(SYSTEM, id)).bytes;
  }
  const earlier = await issue();
  const plain = await earlier();

  await setColours(SYSTEM, { accent: "#ffb000", dark: "#101828" });
  await setLogo(SYSTEM, {
    upload: upload("logo.svg", logoSvg("white")),
    alt: 'A "&" B',
    showsName: false,
  });
  const later = await issue();
  const branded = await later();
  expect(branded.includes("/Subtype /Image")).toBe(true);
  expect(pdfPages(branded)[0]).toContain("Invoice INV-00002");
  expect((await earlier()).equals(plain)).toBe(true);

  await queue({}, "reader@example.com");
  await deliverDueMail();
  const mail = mailbox.received.find(({ recipients }) =>
    recipients.includes("reader@example.com"),
  )!;
  expect(mail.attachments).toMatchObject([{ contentType: "image/png", related: true }]);
  expect(mail.html).toMatch(/<img [^>]*alt="A &#34;&#38;&#34; B"[^>]*background:#101828/);
  expect(mail.html).not.toContain(DEFAULT_PALETTE.ink);

  await resetBrand(SYSTEM, "logo");
  await resetBrand(SYSTEM, "colours");
  await resetBrand(SYSTEM, "colours");
  expect(await db.auditEvent.count({ where: { subjectId: "brand" } })).toBe(4);
  setClock(fromNow(2 * DAY_MS));
  await removeUnusedImages();
  expect((await later()).equals(branded)).toBe(true);
});

test("descriptions left as the site's name follow it, and the home page shares the share image", async () => {
  await freshDatabase();
  const image = { upload: upload("logo.svg", logoSvg("white")), alt: settings().site.name };
  await setLogo(SYSTEM, { ...image, showsName: false });
  await setShareImage(SYSTEM, image);
  await transact((tx) => storeSettings(tx, "site", { name: "Lakeside" }));
  expect(pageBrand()!.logo!.alt).toBe("Lakeside");
  expect((await mailLetterhead()).letterhead.logo!.alt).toBe("Lakeside");

  const site = publishedSite();
  const hero = { headline: "Hello", image: "/images/photo/plain.jpg", imageAlt: "A photo" };
  const shared = (path: string) => describePage(site, { path, seo: site.pages.home.seo, hero });
  expect(shared("/")).toContainEqual({ property: "og:image:alt", content: "Lakeside" });
  expect(shared("/about")).toContainEqual({ property: "og:image:alt", content: "A photo" });
});

import { beforeAll, expect, test } from "vitest";
import { asStaff, VISITOR } from "~/domain/access/principal";
import { documentPath } from "~/domain/documents/document";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { refundPayment } from "~/domain/refunds/refund.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { attachmentPath } from "~/domain/tickets/ticket";
import { EXPORTS } from "~/domain/transfer/export/catalog";
import { db, type StaffRole } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, orderByInvoice } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { upload } from "../../sandbox/samples/upload";
import { HttpClient } from "../../sandbox/site/http";
import type { Site } from "../../sandbox/site/site";
import { sharedSite } from "../support/domain";
import { pdfText } from "../support/pdf";
import { patternOf, routeManifest } from "../support/routes";
import { book } from "../support/sessions";
import { makeTicket } from "../support/tickets";

/** Each of these must reach only the roles that may see its kind. */
const MONEY = /\$\d|\b(71250|30000|4321)\b|INV-0|R-0000|TAX-MARKER/;
const CONVERSATIONS = /ticket-marker|lead-marker/;

let site: Site;
let pages: string[];
let files: string[];

sharedSite((shared) => (site = shared));
beforeAll(async () => {
  const owner = asStaff(await makeAdmin());
  const client = await makeClient({ billingTaxId: "TAX-MARKER" });
  const { id: orderId } = await buy(client, "package-starter");
  await orderByInvoice(client, "hours-2");
  const payment = await db.payment.findFirstOrThrow();
  await refundPayment({ actor: owner, paymentId: payment.id, amountCents: 4321 });
  const sessionId = await book(client, 30);
  const terms = {
    actor: owner,
    email: client.email,
    service: "web-development",
    minutes: 60,
    priceCents: 30_000,
  };
  await createAfterwardsSession(terms);
  const ticketId = await makeTicket(client, {
    subject: "ticket-marker",
    files: [upload("a.txt", "ticket-marker")],
  });
  const leadId = await receiveInquiry(
    VISITOR,
    inquirySchema.parse({ ...INQUIRY, lastName: "lead-marker" }),
  );
  const lot = await db.lot.findFirstOrThrow();

  const ids: Record<string, string> = {
    clientId: client.id,
    userId: client.id,
    orderId,
    paymentId: payment.id,
    sessionId,
    ticketId,
    leadId,
    lotId: lot.id,
  };
  const routes = routeManifest();
  const patterns = Object.values(routes).map((route) => patternOf(route, routes));
  const panel = [...new Set(patterns)].filter((pattern) => /^\/admin(?!\/login)/.test(pattern));
  const ofClient = `/admin/clients/${client.id}`;
  pages = [
    ...panel.map((pattern) => pattern.replace(/:(\w+)/g, (_, name) => ids[name] ?? "none")),
    ...["statement", "billing", "tickets"].map((tab) => `${ofClient}?tab=${tab}`),
    ...["marker", "00001", "client"].map((q) => `/admin/search?q=${q}`),
    "/admin/sessions?tab=hours",
    "/admin/calendar?view=week",
    `/admin/sessions/new?client=${client.id}`,
  ];
  files = [
    ...EXPORTS.map(({ name }) => `/admin/data/export/${name}`),
    documentPath((await db.billingDocument.findFirstOrThrow()).id),
    attachmentPath((await db.attachment.findFirstOrThrow()).id),
  ];
});

/** What each page or file that opens holds, with the data that its script is given. */
async function everythingFor(staffRole: StaffRole): Promise<Map<string, string>> {
  const who = await HttpClient.signedIn(site, await makeAdmin({ staffRole }));
  const opened = new Map<string, string>();
  for (const path of [...pages, ...files]) {
    const response = await who.fetch(path);
    const bytes = Buffer.from(await response.arrayBuffer());
    expect(response.status, path).toBeLessThan(500);
    const isPdf = response.headers.get("Content-Type")?.includes("pdf");
    if (response.ok) opened.set(path, isPdf ? await pdfText(bytes) : bytes.toString());
  }
  return opened;
}

function holding(opened: Map<string, string>, marker: RegExp): string[] {
  // Ids and the names of scripts can spell any number.
  const readable = (text: string) =>
    text.replace(/\/assets\/[\w.-]+|[\da-f]{8}-[\da-f-]{27}|<svg.*?<\/svg>/g, "");
  return [...opened].filter(([, text]) => marker.test(readable(text))).map(([path]) => path);
}

test("a consultant gets no money in any page or file, and does get the conversations", async () => {
  const opened = await everythingFor("consultant");
  expect(holding(opened, MONEY)).toEqual([]);
  expect(holding(opened, CONVERSATIONS)).toEqual(
    expect.arrayContaining(["/admin", "/admin/leads", "/admin/search?q=marker", files.at(-1)]),
  );
});

test("a bookkeeper gets no ticket or lead in any page or file, and does get the books", async () => {
  const opened = await everythingFor("bookkeeper");
  expect(holding(opened, CONVERSATIONS)).toEqual([]);
  expect(holding(opened, MONEY)).toEqual(
    expect.arrayContaining([
      "/admin",
      "/admin/sessions?tab=hours",
      "/admin/search?q=00001",
      "/admin/data/export/orders",
      files.at(-2),
    ]),
  );
  expect([...opened.keys()]).not.toContain("/admin/data/export/users");
});

test.each(["consultant", "bookkeeper"] as const)(
  "no link on a %s's pages leads to a refusal",
  async (staffRole) => {
    const who = await HttpClient.signedIn(site, await makeAdmin({ staffRole }));
    const links = new Set<string>();
    for (const path of [
      "/admin",
      "/admin/sessions",
      "/admin/sessions?tab=hours",
      "/admin/payments",
      "/admin/clients",
      "/admin/data",
      "/admin/calendar",
      ...pages.filter((page) => /clients\/[^/]+$|(payments|tickets)\/[\da-f-]+$/.test(page)),
    ]) {
      const response = await who.fetch(path);
      const html = await response.text();
      if (!response.ok) continue;
      for (const [, link] of html.matchAll(/href="(\/admin[^"]*)"/g)) {
        if (!/[?&;](day|month)=/.test(link!)) links.add(link!.replaceAll("&amp;", "&"));
      }
    }
    expect(links.size).toBeGreaterThan(10);
    for (const link of links) {
      const response = await who.fetch(link);
      await response.body?.cancel();
      expect.soft(response.status, link).toBeLessThan(400);
    }
  },
);

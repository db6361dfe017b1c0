import type { Page } from "@playwright/test";
import { STARTING_CLAIMS } from "~/content/claims";
import { asStaff } from "~/domain/access/principal";
import { INCOMING_MAIL_PATH, incomingMailPath } from "~/domain/mail-in/incoming";
import { saveReply } from "~/domain/tickets/saved-replies.server";
import { SAVED_REPLIES_PATH } from "~/domain/tickets/saved-reply";
import { adminTicketPath } from "~/domain/tickets/ticket";
import { newSecret } from "~/domain/webhooks/signature.server";
import { WEBHOOKS_PATH } from "~/domain/webhooks/webhook";
import { db } from "~/platform/db/client.server";
import { makeCode } from "../../sandbox/samples/discounts";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { expect, expectAccessible, test, toast } from "../support/browser";
import { crawl } from "../support/crawl";
import { arrive } from "../support/mail-in";
import { makeTicket } from "../support/tickets";

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
  <circle cx="32" cy="32" r="32" fill="#f2a65a"/>
  <path d="M18 46C18 26 30 17 48 17c0 19-9 29-30 29z" fill="#2b1b3d"/>
</svg>`;

const SERVICES = [
  {
    name: "Garden Design",
    rate: "140",
    headline: "A garden drawn around your week",
    summary: "A measured plan for a yard, a roof or a courtyard.",
    included: "A site visit\nA plan to scale\nA budget in stages",
  },
  {
    name: "Planting Advice",
    rate: "95",
    headline: "The right plant for the spot",
    summary: "What will thrive in your soil, your shade and a lakeside winter.",
    included: "A soil check\nA plant list\nA calendar of care",
  },
];

const STARTING_SERVICES = [
  "Web Development",
  "AI Integration",
  "CRM Solutions",
  "Business Strategy",
];

const CLAIMS = [
  ...STARTING_CLAIMS,
  ...STARTING_SERVICES,
  ...[
    "Hourbank",
    "555-0100",
    "hello@example.com",
    "Web, AI",
    "creative",
    "website, a",
    "Logo Design",
  ],
];

/** By the page's id, and then by the field's place in its content. `true` ticks a box. */
const TEXTS: Record<string, Record<string, string | true>> = {
  company: {
    founded: "2016",
    place: "Chicago",
    years: "10",
    projects: "120",
    officeHours: "Tuesday-Saturday 8 AM-4 PM CT",
    "stats-1-label": "Gardens planted",
    "stats-2-value": "14",
    "stats-2-label": "Neighborhoods",
    "stats-3-value": "80%",
    "stats-3-label": "Native plants",
    "search-areaServed": "Illinois",
    "search-consulting": "Garden Consulting",
    "search-offers": "Site visits",
  },
  frame: { tagline: "City gardens, planned and planted since {founded}." },
  home: {
    "hero-headline": "Small city gardens,",
    "hero-emphasis": "well planted.",
    "hero-secondHeadline": "Plans and planting advice for {place} yards, roofs and courtyards.",
    "hero-imageAlt": "A dial in four quarters",
    "services-heading": "From the first sketch to the first bloom",
    "services-text": "Have us draw the whole garden, or ask about one shady corner.",
    "experience-heading": "We know what survives a lakeside winter.",
    "experience-text": "Every plan draws on the gardens that we still visit each spring.",
    "technology-isHidden": true,
    "process-isHidden": true,
    "reasons-heading": "Gardeners first",
    "reasons-points-0-title": "Talk to the designer",
    "reasons-points-3-title": "Here next spring",
    "reasons-points-3-text": "We come back to see what took, and what to move.",
    "seo-title": "Garden Design in {place}",
    "seo-description": "Plans and planting advice for city gardens.",
    "seo-keywords": "garden design",
  },
  services: {
    "hero-headline": "Two ways to a better garden",
    "hero-lede": "A whole plan, or an hour of advice.",
    "hero-imageAlt": "Tiles in a grid",
    "seo-title": "Garden Services",
    "seo-description": "Garden design and planting advice in {place}.",
    "seo-keywords": "garden services",
  },
  consult: {
    "seo-description": "Book time with a garden designer.",
    "seo-keywords": "garden consulting",
  },
  contact: {
    "panel-reach": "Visits across the city",
    "seo-description": "Tell us about your garden.",
    "seo-keywords": "contact",
  },
};

function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).last().click();
}

async function fill(page: Page, byLabel: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(byLabel)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
}

async function publish(page: Page, fields: Record<string, string | true>): Promise<void> {
  for (const [place, value] of Object.entries(fields)) {
    const field = page.locator(`[name="page-${place}"]`);
    await (value === true ? field.check() : field.fill(value));
  }
  await press(page, "Publish");
  await expect(toast(page)).toContainText("Visitors see it now.");
}

test("an empty site becomes another agency, with none of the sample one's claims @nojs", async ({
  page,
  site,
  signIn,
}) => {
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();
  await signIn(await makeAdmin());
  await page.goto("/admin");

  await follow("Your details");
  await fill(page, {
    "Site Name": "Larkfield Gardens",
    Address: "Chicago, Illinois",
    "Admin Email": "studio@example.org",
    Phone: "(312) 555-0142",
  });
  await press(page, "Save Settings");

  await follow("Brand");
  await fill(page, { "Accent colour": "#f2a65a", "Dark colour": "#2b1b3d" });
  await press(page, "Save Colours");
  await page
    .getByLabel("Logo file")
    .setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from(LOGO) });
  await fill(page, { "Logo description": "A leaf" });
  await page.getByLabel("Write the agency's name beside it").check();
  await press(page, "Save Logo");

  async function archive(names: string[]) {
    for (const name of names) {
      await follow(`Archive ${name}`);
      await press(page, "Archive Service");
    }
  }
  await follow("Catalogue");
  // This frees the brand's own colours for the new services.
  await archive(STARTING_SERVICES.slice(0, 3));
  for (const { name, rate, summary, included } of SERVICES) {
    await follow("Add Service");
    await fill(page, {
      Name: name,
      "Rate ($/hour)": rate,
      "Description (optional)": summary,
      "Points (optional)": included,
    });
    await press(page, "Add Service");
  }
  await archive(STARTING_SERVICES.slice(3));

  await follow("Pages");
  await press(page, "Clear Starting Pages");
  for (const { name, headline, summary, included } of SERVICES) {
    await follow("Pages");
    await fill(page, { "New service page": name });
    await press(page, "Add Service Page");
    await publish(page, {
      "hero-headline": headline,
      "hero-lede": summary,
      "feature-heading": "How it works",
      "feature-paragraphs":
        "We start on site, and leave you with something that you can plant from.",
      "feature-items": included,
    });
  }
  await follow("Pages");
  await press(page, "Hide About");
  for (const [id, fields] of Object.entries(TEXTS)) {
    await page.goto(`/admin/pages/${id}`);
    await publish(page, fields);
  }

  await follow("Overview");
  await expect(page.getByText("Larkfield Gardens, studio@example.org")).toBeVisible();
  await expect(page.getByText("You have edited the catalogue.")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Starting texts" })).toBeHidden();
  await press(page, "Mark Reviewed Terms");
  await expect(page.getByRole("button", { name: "Undo Terms" })).toBeVisible();

  await press(page, "Sign Out");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Small city gardens");
  await expect(page.getByRole("banner").getByAltText("A leaf")).toBeVisible();
  await expect(page.getByText("well planted.")).toHaveCSS("color", "rgb(242, 166, 90)");

  const { words, deadLinks } = await crawl(site);
  expect(deadLinks).toEqual([]);
  expect(words.get("/consult")).toMatch(/Garden Design.*Planting Advice/s);
  expect(words.get("/services/planting-advice")).toContain("A calendar of care");
  const claims = [...words].flatMap(([path, text]) =>
    CLAIMS.filter((claim) => text.includes(claim)).map((claim) => `${path}: ${claim}`),
  );
  expect(claims).toEqual([]);
});

test("the pages that set a site up and sort its mail are accessible @js @release", async ({
  page,
  signIn,
}) => {
  const admin = await makeAdmin();
  await signIn(admin);
  await saveReply(asStaff(admin), { title: "Thanks", text: "Thank you, {firstName}." });
  const ticketId = await makeTicket(await makeClient());
  const inReplyTo = `<ticket-${ticketId}-client@127.0.0.1>`;
  const held = await arrive({ from: "sam@example.org", inReplyTo, text: "Me too\n\n> Slow" });
  const codeId = await makeCode();
  const { id: endpointId } = await db.webhookEndpoint.create({
    data: {
      name: "CRM",
      url: "https://crm.example/hook",
      format: "standard",
      types: ["invoice.paid"],
      secret: newSecret(),
      lastEventId: 0,
      createdAt: new Date(),
      disabledAt: new Date(),
    },
  });
  const delivery = await db.webhookDelivery.create({
    data: {
      endpointId,
      payload: { type: "test", data: { url: WEBHOOKS_PATH } },
      summary: "Test message",
      status: "failed",
      lastError: "It answered with status 500.",
      createdAt: new Date(),
      nextAttemptAt: new Date(),
    },
  });
  for (const path of [
    "/admin?checklist=open",
    "/admin/settings",
    "/admin/catalog",
    "/admin/catalog/new",
    "/admin/catalog?kind=package",
    "/admin/catalog/products/new?kind=package",
    "/admin/catalog?kind=codes",
    "/admin/catalog/codes/new?kind=codes",
    `/admin/catalog/codes/${codeId}?kind=codes&uses=1`,
    WEBHOOKS_PATH,
    `${WEBHOOKS_PATH}/new`,
    `${WEBHOOKS_PATH}/secret/${endpointId}`,
    `${WEBHOOKS_PATH}/message/${delivery.id}`,
    "/admin/brand",
    "/admin/pages",
    "/admin/pages/home",
    "/admin/pages/logo-design",
    "/admin/pages/terms",
    INCOMING_MAIL_PATH,
    incomingMailPath(held!.id),
    adminTicketPath(ticketId),
    SAVED_REPLIES_PATH,
    "/admin/api-keys",
  ]) {
    expect((await page.goto(path))!.status(), path).toBe(200);
    await expectAccessible(page);
  }

  await page.getByLabel("Name").fill("Zapier");
  await page.getByRole("button", { name: "Create Key" }).click();
  await expect(page.getByText("Copy Your New Key")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Revoke Zapier" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
});

import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { findDraft, inputOf } from "~/domain/orders/drafts.server";
import { issueCreditNote } from "~/domain/payments/credit-note.server";
import { invoiceUnbilledWork } from "~/domain/receivables/invoice-work.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { discountLot } from "~/domain/refunds/discount.server";
import { looseEnds } from "~/domain/reports/month-end/loose-ends.server";
import { showReport } from "~/domain/reports/month-end/open.server";
import { periodOf } from "~/domain/reports/month-end/period.server";
import { createAfterwardsSession } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { fee, taxSiteAt, VAT } from "../support/invoices";
import { reportFigures, reportFile } from "../support/reports";
import { elapse } from "../support/sessions";
import { change, work } from "../support/work";

const actor = SYSTEM;
const MARCH = { from: "2027-03-01", to: "2027-03-31" };
const APRIL = { from: "2027-04-01", to: "2027-04-30" };

/** In March, two hours are covered at $150, two are unbilled and one is free. It is then April. */
async function worked() {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  await taxSiteAt(VAT);
  const [staff, client] = [await makeAdmin(), await makeClient()];
  await buy(client, "hours-2");
  await work(staff, client, { minutes: 240 });
  const free = await work(staff, client, { isNotCharged: true, service: "crm-solutions" });
  setClock("2027-04-02T15:00:00Z");
  return { staff, client, free };
}

async function draftWork() {
  const choice = { through: MARCH.to, groupBy: "service", hasTimesheet: false } as const;
  return (await invoiceUnbilledWork({ actor, ...choice })).orderIds[0]!;
}

async function issue(orderId: string, more: ReturnType<typeof fee>[] = []) {
  const draft = inputOf(await findDraft(db, orderId));
  await writeInvoice({
    actor,
    orderId,
    ...draft,
    lines: [...draft.lines, ...more],
    intent: "issue",
  });
}

const AS_WORKED = {
  Worked: 300,
  "Share charged": 40,
  "Earned an hour": 6000,
  Earned: 30_000,
  Unbilled: 120,
  "Not charged": 60,
};

test("an hour earns the hours that it used and what was invoiced, less discounts and credits", async () => {
  await worked();
  const orderId = await draftWork();
  expect(await reportFigures("time", MARCH)).toEqual(AS_WORKED);

  await issue(orderId, [fee(-5000)]);
  expect(await reportFigures("time", MARCH)).toMatchObject({
    "Share charged": 80,
    Earned: 55_000,
    Unbilled: 0,
  });

  await issueCreditNote({ actor, orderId, amounts: [10_000, 0] });
  await discountLot({ actor, lotId: (await db.lot.findFirstOrThrow()).id, percent: 10 });
  expect(await reportFigures("time", MARCH)).toMatchObject({
    Earned: 42_000,
    "Earned an hour": 8400,
  });
  expect(await reportFigures("time", APRIL)).toMatchObject({
    Worked: 0,
    Earned: 0,
    "Earned an hour": null,
  });
});

test("before closing, work is a loose end until its invoice is issued, though the draft is newer", async () => {
  await worked();
  const open = async () => (await looseEnds(actor, MARCH.to)).map(({ what }) => what);
  expect(await open()).toEqual(["1 unbilled time record"]);
  const orderId = await draftWork();
  expect(await open()).toEqual(["1 drafted time record"]);
  await issue(orderId);
  expect(await open()).toEqual([]);
});

test("what happens to the work of a closed month counts on its own day", async () => {
  await worked();
  await closeBooksThrough(actor, MARCH.to);
  await issue(await draftWork());

  expect(await reportFigures("time", MARCH)).toEqual(AS_WORKED);
  expect(await reportFigures("time", APRIL)).toMatchObject({
    Worked: 0,
    Unbilled: -120,
    "Earned by closed work": 30_000,
  });
  expect(await reportFile("time", APRIL, { rows: "changes" })).toMatchObject([
    { Date: "2027-04-02", "Work date": "2027-03-12", "Invoiced (minutes)": "120" },
  ]);
  expect(await reportFigures("time", { ...MARCH, to: APRIL.to })).toMatchObject({
    "Share charged": 80,
    "Earned an hour": 12_000,
  });
});

test("imported history is time worked but no part of a share or a rate, and test work is nothing", async () => {
  const { free } = await worked();
  const like = await db.consultingSession.findUniqueOrThrow({
    where: { id: free.id },
    omit: { id: true },
  });
  await db.consultingSession.create({ data: { ...like, kind: "imported" } });
  await db.consultingSession.create({ data: { ...like, kind: "imported", isTest: true } });
  expect(await reportFigures("time", MARCH)).toEqual({ ...AS_WORKED, Worked: 360 });
});

test("the tables follow a correction, and count a session's own bill", async () => {
  const { client, free } = await worked();
  await reportFigures("time", MARCH);
  const project = await db.project.create({
    data: { clientId: client.clientId, name: "=Relaunch", createdAt: new Date() },
  });
  await change(actor, free.id, { date: "2027-04-01", projectId: project.id });
  const terms = {
    email: client.email,
    service: "web-development",
    minutes: 60,
    priceCents: 20_000,
  };
  const step = { actor, sessionId: await createAfterwardsSession({ actor, ...terms }) };
  await startTimer(step);
  elapse(30);
  await stopTimer(step);

  expect(await reportFigures("time", MARCH)).toMatchObject({ Worked: 240, "Not charged": 0 });
  expect(await reportFile("time", APRIL)).toMatchObject([
    {
      Consultant: "Test Admin",
      Project: "'=Relaunch",
      Service: "CRM Solutions",
      "Share charged (%)": "0",
    },
    {
      Project: "No project",
      "Worked (minutes)": "30",
      "Earned (USD)": "100",
      "Earned an hour (USD)": "200",
    },
  ]);
  expect(await reportFile("time", APRIL, { table: "by-client" })).toMatchObject([
    { Client: "Test Client", "Worked (minutes)": "90", "Share charged (%)": "33" },
  ]);
  expect(await reportFile("time", APRIL, { rows: "work", project: "none" })).toHaveLength(1);
});

test("the pages name consultants once there have been two, and the downloads always do", async () => {
  await worked();
  async function namesShown(filter = {}): Promise<string[]> {
    const request = { actor, name: "time", period: periodOf(MARCH), filter };
    const { tables } = await showReport(request, () => 1);
    const columns = tables.flatMap((table) => table.columns);
    return columns.filter(({ unit }) => unit === "text").map(({ header }) => header);
  }

  expect(await namesShown()).toEqual(["Client", "Service"]);
  expect(await namesShown({ rows: "work" })).toEqual(["Date", "Client", "Service"]);
  expect(await reportFile("time", MARCH, { table: "by-consultant" })).toMatchObject([
    { Consultant: "Test Admin" },
  ]);

  await makeAdmin({ staffRole: "consultant" });
  expect(await namesShown()).toEqual(["Consultant", "Client", "Service"]);
  expect(await namesShown({ rows: "work" })).toEqual(["Date", "Consultant", "Client", "Service"]);
});

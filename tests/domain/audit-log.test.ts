import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { type AuditRecord, recordAudit } from "~/domain/audit/record.server";
import { auditActions, type AuditFilter, listAuditEvents } from "~/domain/reports/audit/log.server";
import { setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { configure, makeClient, setRates } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";

function record(summary: string, details: Partial<AuditRecord> = {}): Promise<void> {
  return transact((tx) =>
    recordAudit(tx, { actor: SYSTEM, action: "order.paid", summary, ...details }),
  );
}

function list(filter: Partial<AuditFilter> = {}) {
  return listAuditEvents(SYSTEM, { timeZone: "America/New_York", page: 1, ...filter });
}

async function summaries(filter: Partial<AuditFilter>): Promise<string[]> {
  return (await list(filter)).rows.map(({ summary }) => summary);
}

test("the log shows only what changed, as people read it, and no secret", async () => {
  await freshDatabase();
  await setRates({ "ai-integration": 21_000 });
  await configure("maintenance", { enabled: true });
  await record("Issued", { after: { tokenHash: "abc123" } });

  expect((await list()).rows.map(({ changes }) => changes)).toEqual([
    [{ field: "Token hash", before: null, after: "(hidden)" }],
    [{ field: "Enabled", before: "No", after: "Yes" }],
    [{ field: "AI Integration", before: "$199.80", after: "$210.00" }],
  ]);
});

test("the log is filtered by action, user, and words about who or what", async () => {
  await freshDatabase();
  const client = await makeClient({ firstName: "Zoë" });
  await db.auditEvent.deleteMany();
  await record("Paid", { clientId: client.id });
  await record("Gave 10% off", { action: "refund.requested" });
  await record("Gave 10 minutes", { actor: { ...SYSTEM, id: "1", label: "owner@example.com" } });

  expect(await auditActions(SYSTEM)).toEqual(["order.paid", "refund.requested"]);
  expect(await summaries({ action: "order.paid" })).toEqual(["Gave 10 minutes", "Paid"]);
  expect(await summaries({ clientId: client.id })).toEqual(["Paid"]);
  expect(await summaries({ search: "ZOË" })).toEqual(["Paid"]);
  expect(await summaries({ search: "Owner@" })).toEqual(["Gave 10 minutes"]);
  expect(await summaries({ search: "10%" })).toEqual(["Gave 10% off"]);
});

test("a range of days is in the viewer's zone, and includes its last day", async () => {
  await freshDatabase();
  const instants = { Before: "14T04:59", First: "14T05:00", Last: "15T03:59", After: "15T04:00" };
  for (const [summary, instant] of Object.entries(instants)) {
    setClock(`2027-03-${instant}:00Z`);
    await record(summary);
  }

  expect(await summaries({ from: "2027-03-14", to: "2027-03-14" })).toEqual(["Last", "First"]);
  expect(await summaries({ from: "not a day" })).toHaveLength(4);
});

test("the log is paged, newest first", async () => {
  await freshDatabase();
  for (let number = 1; number <= 27; number++) await record(`Event ${number}`);
  expect(await summaries({ page: 2 })).toEqual(["Event 2", "Event 1"]);
});

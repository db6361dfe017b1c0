import { beforeEach, expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { deleteDraft } from "~/domain/orders/drafts.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { invoiceUnbilledWork } from "~/domain/receivables/invoice-work.server";
import { issueDraft } from "~/domain/receivables/issue.server";
import { unbilledEntries, unbilledFor } from "~/domain/reports/work/unbilled-list.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { removeWork } from "~/domain/work/correct.server";
import { createProject } from "~/domain/work/projects.server";
import { setClock } from "~/platform/clock";
import { db, transact, type User } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { change, work } from "../support/work";

let owner: User;
let client: User;

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  [owner, client] = [await makeAdmin(), await makeClient()];
  onTestFinished(async () => expect(await checkIntegrity()).toEqual([]));
});

function invoice(choice = {}) {
  return invoiceUnbilledWork({
    actor: asStaff(owner),
    through: "2027-03-12",
    groupBy: "project",
    hasTimesheet: true,
    ...choice,
  });
}

const linesOf = async (orderId?: string) =>
  (await db.orderLine.findMany({ where: { orderId }, orderBy: { position: "asc" } })).map(
    ({ description, minutes, netCents }) => [description, minutes, netCents],
  );

test("case 20: work that two people invoice at once is on one invoice", async () => {
  await work(owner, client, { minutes: 90 });
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  const outcomes = await Promise.allSettled([
    invoice(),
    invoice({ actor: bookkeeper, clientId: client.id }),
  ]);

  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await linesOf()).toEqual([["Web Development, Mar 12, 2027", 90, 22_500]]);
});

test("a form that is sent again leads to the drafts that it made, and makes no more", async () => {
  await work(owner, client);
  await work(owner, await makeClient());
  const actor = { ...asStaff(owner), submissionKey: "form" };
  const [first, doubleClick] = await Promise.all([invoice({ actor }), invoice({ actor })]);
  expect(first.orderIds).toHaveLength(2);
  expect(doubleClick).toEqual(first);

  await work(owner, client);
  expect(await invoice({ actor })).toEqual(first);
  expect(await db.order.count()).toBe(2);
});

test("each client gets a draft of its work up to the day, by project or by service", async () => {
  const other = await makeClient();
  const projectId = await createProject({
    actor: SYSTEM,
    client: client.id,
    name: "Relaunch",
    budgetMinutes: null,
  });
  await work(owner, client, { date: "2027-03-01", projectId });
  await work(owner, client, { date: "2027-03-03", projectId, minutes: 10 });
  await work(owner, client, { date: "2027-03-04" });
  await work(owner, client, { date: "2027-03-05" });
  await work(owner, other, { date: "2027-03-02" });

  const { orderIds, leftSome } = await invoice({ through: "2027-03-04" });
  expect([orderIds.length, leftSome]).toEqual([2, false]);
  expect(await linesOf(orderIds[0])).toEqual([
    ["Relaunch, Mar 1, 2027 to Mar 3, 2027", 70, 17_500],
    ["Web Development, Mar 4, 2027", 60, 15_000],
  ]);

  await deleteDraft({ actor: SYSTEM, orderId: orderIds[0]! });
  const again = await invoice({ groupBy: "service" });
  expect(await linesOf(again.orderIds[0])).toEqual([
    ["Web Development, Mar 1, 2027 to Mar 5, 2027", 190, 47_500],
  ]);
});

test("invoiced work is locked until a credit note frees it", async () => {
  const { id } = await work(owner, client);
  const [orderId = ""] = (await invoice()).orderIds;
  const unbilledForClient = async () => (await unbilledFor(asPerson(client), client.id)).minutes;
  expect([
    await unbilledForClient(),
    (await unbilledEntries(asPerson(client), client.id, 1)).total,
  ]).toEqual([60, 1]);
  await transact((tx) => issueDraft(tx, SYSTEM, orderId));
  expect(await unbilledForClient()).toBe(0);
  await expect(change(SYSTEM, id, { minutes: 30 })).rejects.toThrow("on an invoice");
  await expect(removeWork({ actor: SYSTEM, entryId: id })).rejects.toThrow("on an invoice");

  await cancelOrder({ actor: SYSTEM, orderId });
  expect((await change(SYSTEM, id, { minutes: 30 })).accounted.unbilled).toBe(30);
});

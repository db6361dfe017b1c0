import { expect, test } from "vitest";
import { asPerson, asStaff, type Person, SYSTEM } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import { clientHeading, clientNotes } from "~/domain/clients/file.server";
import { listClients } from "~/domain/clients/list.server";
import { previewMerge } from "~/domain/clients/merge-plan.server";
import { mergeClients } from "~/domain/clients/merge.server";
import { saveClientNotes, setOwnRates } from "~/domain/clients/settings.server";
import { balancesOf } from "~/domain/ledger/balance.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { refundPayment } from "~/domain/refunds/refund.server";
import { hoursOverview } from "~/domain/reports/hours/admin-list.server";
import { owedHours } from "~/domain/reports/hours/owed.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { logWork } from "~/domain/sessions/add.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { parsePeriod } from "~/domain/statements/period.server";
import { statementOf } from "~/domain/statements/summary.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { openTicket } from "~/domain/tickets/write.server";
import { setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import {
  buy,
  checkout,
  makeAdmin,
  makeClient,
  makeColleague,
  order,
} from "../../sandbox/samples/factories";
import { freshDatabase, freshShop } from "../support/domain";
import { mergeInto } from "../support/merging";
import { receiveAll, sell } from "../support/payments";
import { book, elapse } from "../support/sessions";

const service = "web-development";
const present = ({ id }: User) => db.user.findUniqueOrThrow({ where: { id } });
const statementFor = (actor: Person) => ({
  actor,
  clientId: actor.clientId,
  period: parsePeriod({ from: "2020-01-01", to: "" }, "UTC"),
});

test("a chain of merges leaves one history, in which no minute counts twice", async () => {
  await freshDatabase();
  setClock("2027-03-12T15:00:00Z");
  const [first, second, third] = [await makeClient(), await makeClient(), await makeClient()];
  const colleague = await makeColleague(first, "billing");
  const bought = await buy(first, "hours-2");
  await buy(third, "hours-1");
  await grantHours({
    actor: SYSTEM,
    client: second.clientId,
    service,
    minutes: 40,
    reason: null,
    expiresOn: "2027-04-01",
  });
  await logWork({ actor: SYSTEM, client: colleague.email, service, minutes: 30, note: "Audit" });
  const ticket = { service, priority: "low", subject: "Help", description: "Please" } as const;
  await openTicket({ actor: asPerson(colleague), ...ticket });
  const unmoved = () =>
    Promise.all([
      owedHours(),
      db.billingDocument.findMany(),
      db.lot.findMany({ omit: { clientId: true } }),
    ]);
  const before = await unmoved();
  const { soldMinutes } = (
    await hoursOverview(SYSTEM, { search: "", showsDeleted: false, page: 1 })
  ).stats;

  await mergeInto(first.clientId, second.clientId);
  await mergeInto(second.clientId, third.clientId);

  expect(await unmoved()).toEqual(before);
  expect(
    (await hoursOverview(SYSTEM, { search: "", showsDeleted: false, page: 1 })).stats.soldMinutes,
  ).toBe(soldMinutes);
  expect(await present(first)).toMatchObject({ clientId: third.clientId, clientRole: "member" });
  expect(await present(colleague)).toMatchObject({
    clientId: third.clientId,
    clientRole: "billing",
  });
  const manager = asPerson(third);
  const { accounts, lines } = await statementOf(statementFor(manager), 1);
  expect(accounts).toMatchObject([{ added: 220, used: 30, removed: 0, closing: 190 }]);
  expect(lines.rows.map(({ balance }) => balance)).toEqual([190, 220, 180, 120]);
  expect((await orderDetail(manager, bought.id)).billedTo?.email).toBe(first.email);
  expect((await listClientTickets(manager, 1)).total).toBe(1);
  expect((await sessionsOfClient(manager, third.clientId, 1)).stats).toMatchObject({
    total: 1,
    usedMinutes: 30,
  });
  expect((await listClients(SYSTEM, { search: "", page: 1 })).rows).toMatchObject([
    { id: third.clientId, peopleCount: 4, leftMinutes: 190 },
  ]);
  expect((await clientHeading(SYSTEM, first.clientId)).id).toBe(third.clientId);
  expect(await checkIntegrity()).toEqual([]);
});

test("timers, checkouts, disputes and refunds carry on after a merge", async () => {
  const stripe = await freshShop();
  const [{ client, intent, paymentId }, company] = [
    await sell("hours-2", stripe),
    await makeClient(),
  ];
  const sessionId = await book(client, 30);
  await startTimer({ actor: SYSTEM, sessionId });
  const checkoutId = await checkout(await order(client, "hours-1"));
  const disputeId = await stripe.openDispute(intent);
  await receiveAll(stripe);

  await mergeInto(client.clientId, company.clientId);
  const balance = async () => (await balancesOf(db, company.clientId))[0];
  expect(await balance()).toMatchObject({
    reservedMinutes: 30,
    heldMinutes: 90,
    availableMinutes: 0,
  });

  await stripe.closeDispute(disputeId, "won");
  await stripe.pay(checkoutId);
  await receiveAll(stripe);
  elapse(9, 30);
  await stopTimer({ actor: SYSTEM, sessionId });
  expect(await balance()).toMatchObject({ usedMinutes: 10, availableMinutes: 170 });
  await refundPayment({ actor: SYSTEM, paymentId, amountCents: 15_000 });
  expect(await balance()).toMatchObject({ availableMinutes: 110 });
  expect(await checkIntegrity()).toEqual([]);
});

test("a merge does what its preview says, or nothing", async () => {
  await freshDatabase();
  const [client, company, owner] = [
    await makeClient({ emailVerifiedAt: null, billingTaxId: "DE1" }),
    await makeClient(),
    await makeAdmin(),
  ];
  const { clientId } = client;
  const merge = {
    actor: asStaff(owner),
    clientId,
    intoId: company.clientId,
    managersBecome: "member",
  } as const;
  await setOwnRates({ actor: SYSTEM, clientId, rates: { [service]: 9000 } });
  await saveClientNotes({ actor: SYSTEM, clientId, notes: "Prefers mornings" });
  const plan = await previewMerge(merge);
  expect(plan.dropped).toEqual(["Its billing details", "Its Web Development rate of $90.00"]);

  await buy(client, "hours-1");
  await expect(mergeClients({ ...merge, version: plan.version })).rejects.toThrow("has changed");
  await expect(mergeInto(clientId, clientId)).rejects.toThrow("into itself");
  await expect(mergeInto(owner.clientId, clientId)).rejects.toThrow("on your staff");
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));
  await expect(previewMerge({ ...merge, actor: bookkeeper })).rejects.toThrow(NOT_ALLOWED);
  expect((await present(client)).clientId).toBe(clientId);

  await mergeInto(clientId, company.clientId);
  expect(await db.password.count({ where: { userId: client.id } })).toBe(0);
  expect(await db.clientRate.count()).toBe(0);
  expect(await clientNotes(SYSTEM, company.clientId)).toEqual({ notes: "Prefers mornings" });
  await expect(mergeInto(clientId, company.clientId)).rejects.toThrow("has been merged");
  await expect(mergeInto(company.clientId, clientId)).rejects.toThrow("closed or merged");
  await expect(order(client, "hours-1"), "a request from before the merge").rejects.toThrow();
  expect(await checkIntegrity()).toEqual([]);
});

test("the check finds a move that has no other half", async () => {
  await freshDatabase();
  const [{ client, lot }, company] = [await sell("hours-1"), await makeClient()];
  await mergeInto(client.clientId, company.clientId);
  const entry = await db.ledgerEntry.findFirstOrThrow({
    where: { lotId: (await lot()).id, totalDelta: -60 },
    omit: { id: true },
  });
  await db.ledgerEntry.create({ data: { ...entry, pairId: "alone", totalDelta: -5 } });
  expect(await checkIntegrity()).toEqual([
    expect.stringContaining("no matching entry"),
    expect.stringContaining("still holds"),
    expect.stringContaining("its entries leave 55 minutes"),
  ]);
});

import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { type Permission, PERMISSIONS, reachOf, type Role } from "~/domain/access/permissions";
import { asPerson, asStaff, type Principal, SYSTEM, VISITOR } from "~/domain/access/principal";
import { readAccountDetails } from "~/domain/accounts/profile.server";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { readCalendar } from "~/domain/calendars/calendar.server";
import { listOrders } from "~/domain/orders/list-orders.server";
import { orderDetail } from "~/domain/orders/order-detail.server";
import { findPurchase } from "~/domain/payments/checkout-return.server";
import { cancelOrder } from "~/domain/payments/close-order.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { billingOf } from "~/domain/reports/billing.server";
import { dashboardOf } from "~/domain/reports/dashboard.server";
import { hoursOverview } from "~/domain/reports/hours/admin-list.server";
import { sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { clientThread, staffView } from "~/domain/tickets/thread.server";
import { setClock } from "~/platform/clock";
import { db, type StaffRole, type User } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, makeColleague, order } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

const FORBIDDEN = { code: "forbidden" };
const NOT_FOUND = { code: "not_found" };

async function company() {
  await freshDatabase();
  setClock("2027-03-08T12:00:00Z");
  const manager = await makeClient({ email: "manager@example.com" });
  const member = await makeColleague(manager, "member", { email: "member@example.com" });
  const billing = await makeColleague(manager, "billing", { email: "billing@example.com" });
  return { manager, member, billing };
}

function bookAs(actor: Principal, { clientId }: User, startsAt: string): Promise<string> {
  const purse = { clientId, service: "web-development", isTest: false };
  return bookSession({ actor, ...purse, minutes: 30, startsAt: new Date(startsAt) });
}

async function recipientsOf(subject: string): Promise<string[]> {
  const mails = await db.mail.findMany({ where: { subject: { startsWith: subject } } });
  return mails.map(({ recipient }) => recipient).sort();
}

test("the table gives each role what the product promises it", () => {
  const permissionsOf = (role: Role) =>
    (Object.keys(PERMISSIONS) as Permission[]).filter((permission) => reachOf(role, permission));

  expect(permissionsOf("owner")).toEqual(Object.keys(PERMISSIONS));
  expect(
    permissionsOf("consultant").filter((name) =>
      /orders|payments|billing|reports|site|users|data/.test(name),
    ),
  ).toEqual([]);
  expect(
    permissionsOf("bookkeeper").filter((name) =>
      /run|book|adjust|tickets|leads|site|users|calendar/.test(name),
    ),
  ).toEqual([]);
  expect(permissionsOf("member")).toEqual([
    "hours.read",
    "sessions.read",
    "sessions.book",
    "tickets.use",
  ]);
  expect(permissionsOf("billing")).toEqual([
    "hours.read",
    "tickets.use",
    "orders.read",
    "orders.pay",
    "billing.edit",
  ]);
});

test("a principal that is missing, a visitor or without its client reaches nothing", async () => {
  const { manager } = await company();
  const orderId = await order(manager, "hours-1");
  const ticketId = await makeTicket(manager);
  const operations = (actor: Principal) => [
    () => orderDetail(actor, orderId),
    () => cancelOrder({ actor, orderId }),
    () => markOrderPaid({ actor, orderId }),
    () => staffView(actor, ticketId),
    () => findPurchase(actor, "cs_test_1"),
    () => bookAs(actor, manager, "2027-03-15T14:00:00Z"),
  ];

  for (const actor of [
    VISITOR,
    { id: null, label: "Nobody" },
    { ...asPerson(manager), clientId: undefined },
  ]) {
    for (const operation of operations(actor as Principal)) {
      await expect(operation(), String(operation)).rejects.toMatchObject(FORBIDDEN);
    }
  }
  for (const operation of operations(undefined as never))
    await expect(async () => operation()).rejects.toThrow(TypeError);
  expect(await db.order.findMany()).toMatchObject([{ status: "open" }]);
});

test("a person cannot use a staff operation, even with a permission of the same name", async () => {
  const { manager } = await company();
  const actor = asPerson(manager);
  await expect(listOrders(actor, { search: "", page: 1 })).rejects.toMatchObject(FORBIDDEN);
  await expect(
    hoursOverview(actor, { search: "", showsDeleted: false, page: 1 }),
  ).rejects.toMatchObject(FORBIDDEN);
  await expect(readAccountDetails(actor, (await makeClient()).id)).rejects.toMatchObject(FORBIDDEN);
  await expect(billingOf(actor, (await makeClient()).clientId, { page: 1 })).rejects.toMatchObject(
    NOT_FOUND,
  );
});

test("an API key has the rights of its role", async () => {
  const { manager } = await company();
  const key = (role: StaffRole) => ({ kind: "api-key", id: "key", label: "A key", role }) as const;
  const orderId = await order(manager, "hours-1");
  await expect(markOrderPaid({ actor: key("consultant"), orderId })).rejects.toMatchObject(
    FORBIDDEN,
  );
  await markOrderPaid({ actor: key("bookkeeper"), orderId });
  expect(await db.ledgerEntry.findMany()).toMatchObject([{ actorLabel: "A key" }]);
});

test("colleagues share their client's hours, and none of their addresses enters the ledger", async () => {
  const { manager, member, billing } = await company();
  await buy(billing, "hours-2");
  const sessionId = await bookAs(asPerson(member), member, "2027-03-15T14:00:00Z");
  await bookAs(asPerson(manager), manager, "2027-03-15T15:00:00Z");
  await cancelBooking({ actor: asPerson(member), sessionId });

  expect((await dashboardOf(asPerson(member))).stats).toMatchObject({
    availableMinutes: 90,
    reservedMinutes: 30,
  });
  const entries = await db.ledgerEntry.findMany();
  expect(entries.map(({ actorLabel }) => actorLabel)).toEqual([
    "System",
    "Client",
    "Client",
    "Client",
  ]);
  expect(JSON.stringify(entries)).not.toContain("@");
  expect(await recipientsOf("Receipt")).toEqual([billing.email, manager.email]);
  expect(await recipientsOf("Session cancelled")).toEqual([member.email]);
  expect(await checkIntegrity()).toEqual([]);
});

test("each role reaches only its own part of the client's records", async () => {
  const { manager, member, billing } = await company();
  const { id: orderId } = await buy(manager, "hours-2");
  const sessionId = await bookAs(asPerson(manager), manager, "2027-03-15T14:00:00Z");
  const [managers, members] = [await makeTicket(manager), await makeTicket(member)];
  const ticketsOf = async (user: User) =>
    (await listClientTickets(asPerson(user), 1)).rows.map(({ id }) => id).sort();

  expect(await ticketsOf(manager)).toEqual([managers, members]);
  expect(await ticketsOf(member)).toEqual([members]);
  await expect(clientThread(asPerson(billing), members)).rejects.toMatchObject(NOT_FOUND);
  await expect(orderDetail(asPerson(member), orderId)).rejects.toMatchObject(FORBIDDEN);
  await expect(order(member, "hours-1")).rejects.toMatchObject(FORBIDDEN);
  await expect(bookAs(asPerson(billing), billing, "2027-03-16T14:00:00Z")).rejects.toMatchObject(
    FORBIDDEN,
  );
  await expect(cancelBooking({ actor: asPerson(member), sessionId })).rejects.toMatchObject(
    NOT_FOUND,
  );
  expect((await sessionsOfClient(asPerson(member), member.clientId, 1)).list.rows).toMatchObject([
    { canChange: false },
  ]);
  expect(JSON.parse(await text(userDataJson(asPerson(member))))).toMatchObject({
    orders: [],
    tickets: [{}],
  });
});

test("deleting one person never closes their colleagues' books", async () => {
  const { manager, member } = await company();
  await buy(manager, "hours-1");
  // Sent twice, as after a lost answer.
  const deletion = { actor: { ...SYSTEM, submissionKey: "form" }, userId: member.id };
  await deleteUser(deletion);
  await deleteUser(deletion);
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 60 }]);
});

test("the calendar and its bookings pass to the next owner when theirs leaves", async () => {
  const { manager } = await company();
  const [first, second] = [await makeAdmin(), await makeAdmin()];
  await buy(manager, "hours-1");
  await bookAs(asPerson(manager), manager, "2027-03-15T14:00:00Z");
  const holders = async () => [
    (await readCalendar(db, FIRST_CALENDAR_ID)).userId,
    (await db.consultingSession.findFirstOrThrow()).staffId,
  ];

  expect(await holders()).toEqual([first.id, first.id]);
  await deleteUser({ actor: asStaff(second), userId: first.id });
  expect(await holders()).toEqual([second.id, second.id]);
});

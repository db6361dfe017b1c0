import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { addUser } from "~/domain/accounts/add-user.server";
import { listUsers } from "~/domain/accounts/list-users.server";
import { updateProfile } from "~/domain/accounts/profile.server";
import { addressToReset } from "~/domain/accounts/reset-password.server";
import { checkCredentials } from "~/domain/accounts/sign-ins.server";
import { setStaffRole } from "~/domain/accounts/staff-roles.server";
import {
  issuePasswordLink,
  promoteToAdmin,
  setDisabled,
} from "~/domain/accounts/user-access.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { DAY_MS, fromNow } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, order, PASSWORD } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { totalRevenue } from "../support/payments";

test("an added user can sign in at once, and refusals use the specified words", async () => {
  await freshDatabase();
  const profile = { firstName: "Test", lastName: "Client", phone: null, company: null };
  const user = { ...profile, email: "new@example.com", password: PASSWORD };
  await expect(addUser(SYSTEM, { ...user, password: "x7#" })).rejects.toThrow(
    "Password must be at least 6 characters long.",
  );
  expect(await addUser(SYSTEM, user)).toBe(await checkCredentials(user));
  await expect(addUser(SYSTEM, user)).rejects.toThrow(
    "A user with this email address already exists.",
  );
});

test("no admin can lock out themselves or a fixed admin", async () => {
  await freshDatabase({ ADMIN_EMAILS: "owner@example.com" });
  const [owner, admin] = [await makeAdmin({ email: "owner@example.com" }), await makeAdmin()];
  for (const [target, reason] of [
    [admin, "yourself"],
    [owner, "ADMIN_EMAILS"],
  ] as const) {
    const change = { actor: asStaff(admin), userId: target.id };
    await expect(setDisabled(change, true)).rejects.toThrow(reason);
    await expect(setStaffRole(change, null)).rejects.toThrow(reason);
    await expect(deleteUser(change)).rejects.toThrow(reason);
  }
});

test("two admins who remove each other at once leave one", async () => {
  await freshDatabase();
  const [first, second] = [await makeAdmin(), await makeAdmin()];
  await Promise.allSettled([
    setStaffRole({ actor: asStaff(first), userId: second.id }, null),
    setDisabled({ actor: asStaff(second), userId: first.id }, true),
  ]);
  expect(await db.user.count({ where: { staffRole: "owner", isDisabled: false } })).toBe(1);
});

test("whoever holds an unconfirmed account is put out before it becomes an admin", async () => {
  await freshDatabase();
  const { id, email } = await makeClient({ emailVerifiedAt: null });
  await promoteToAdmin({ actor: SYSTEM, userId: id });
  await expect(checkCredentials({ email, password: PASSWORD })).rejects.toThrow("Invalid login");
  expect(await db.mail.findMany()).toMatchObject([{ recipient: email }]);
});

test("an admin can issue a client's set-password link, which is audited, but no admin's", async () => {
  await freshDatabase();
  const [admin, colleague, client] = [await makeAdmin(), await makeAdmin(), await makeClient()];
  const actor = asStaff(admin);
  await expect(issuePasswordLink({ actor, userId: colleague.id })).rejects.toThrow("create-admin");

  const link = new URL(await issuePasswordLink({ actor, userId: client.id }));
  expect(await addressToReset(link.searchParams.get("token")!)).toBe(client.email);
  expect(await db.auditEvent.findMany({ where: { action: "user.access_issued" } })).toMatchObject([
    { actorId: admin.id, clientId: client.id },
  ]);
});

test("before a deletion, its bills, hours and bookings are named", async () => {
  await freshDatabase();
  const client = await makeClient();
  const userId = client.id;
  await buy(client, "hours-2");
  await order(client, "hours-1");
  await order(await makeClient(), "hours-2");
  const purse = { service: "web-development", isTest: false };
  const startsAt = fromNow(DAY_MS);
  await bookSession({ actor: SYSTEM, clientId: userId, ...purse, minutes: 30, startsAt });

  expect(await deletionEffects(SYSTEM, userId)).toMatchObject({
    bills: { totalCents: 15_000, items: [{ invoice: "INV-00002", priceCents: 15_000 }] },
    bankPayments: { count: 0 },
    hours: [{ ...purse, minutes: 120 }],
    sessions: { items: [{ minutes: 30, startsAt: startsAt.toISOString() }] },
  });
});

test("a user with no financial history is removed", async () => {
  await freshDatabase();
  await deleteUser({ actor: SYSTEM, userId: (await makeClient()).id });
  expect(await db.user.count()).toBe(0);
  expect(await db.client.count()).toBe(0);
});

test("any other is anonymised, and the books stay whole", async () => {
  await freshDatabase();
  const client = await makeClient({ email: "unmistakable@example.com" });
  const [actor, userId] = [asPerson(client), client.id];
  await updateProfile({ actor, userId, details: { company: "Unmistakable Ltd" } });
  await buy(client, "hours-2");
  await order(client, "hours-1");
  const purse = { clientId: userId, service: "web-development", isTest: false };
  await bookSession({ actor: SYSTEM, ...purse, minutes: 30, startsAt: fromNow(DAY_MS) });

  await deleteUser({ actor: SYSTEM, userId });

  expect(await totalRevenue()).toBe(30_000);
  expect(await db.order.count({ where: { status: "open" } })).toBe(0);
  expect(await db.consultingSession.findMany()).toMatchObject([{ status: "cancelled" }]);
  expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 0, reservedMinutes: 0 }]);
  expect((await listUsers(SYSTEM, { search: "", page: 1 })).total).toBe(0);
  const kept = [db.user.findMany(), db.auditEvent.findMany(), db.ledgerEntry.findMany()];
  expect(JSON.stringify(await Promise.all(kept))).not.toMatch(/unmistakable/i);
  await makeClient({ email: client.email });
});

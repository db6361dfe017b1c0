import { expect, test } from "vitest";
import { asPerson, asStaff, SYSTEM, VISITOR } from "~/domain/access/principal";
import { addUser } from "~/domain/accounts/add-user.server";
import {
  addressChangeBy,
  confirmAddressChange,
  requestAddressChange,
  setAddress,
} from "~/domain/accounts/change-address.server";
import {
  addressToReset,
  requestPasswordReset,
  setPasswordByLink,
} from "~/domain/accounts/reset-password.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { db, type User } from "~/platform/db/client.server";
import { buy, makeAdmin, makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { freshOutbox, tokenMailedTo } from "../support/outbox";

const [OLD, NEW] = ["old@example.com", "new@example.com"];
const request = (user: User, newEmail = NEW, password = PASSWORD) =>
  requestAddressChange(asPerson(user), { newEmail, password });

test("an address changes by password and link, which voids old links and redirects waiting mail", async () => {
  const mailbox = await freshOutbox();
  const user = await makeClient({ email: OLD });
  await expect(request(user, NEW, "a guess")).rejects.toThrow("not your current password");
  await expect(request(user, (await makeClient()).email)).rejects.toThrow("Another account");
  await requestPasswordReset(VISITOR, OLD);
  await request(user);
  const [reset, token] = [await tokenMailedTo(mailbox, OLD), await tokenMailedTo(mailbox, NEW)];
  expect(await addressChangeBy(token)).toEqual({ from: OLD, to: NEW });
  await buy(user, "hours-1");

  await confirmAddressChange(VISITOR, token);
  await deliverDueMail();
  const recipientsOf = (subject: string) =>
    mailbox.received
      .filter((mail) => mail.subject?.includes(subject))
      .flatMap((mail) => mail.recipients);
  expect(recipientsOf("was changed")).toEqual([OLD]);
  expect(recipientsOf("Receipt")).toEqual([NEW]);
  expect(await addressToReset(reset)).toBeNull();
  await expect(confirmAddressChange(VISITOR, token)).rejects.toThrow("already been used");

  await deleteUser({ actor: SYSTEM, userId: user.id });
  expect(JSON.stringify([await db.auditEvent.findMany(), await db.mail.findMany()])).not.toMatch(
    /(old|new)@example/,
  );
});

test("a change is refused if the address is taken meanwhile, and stopped by a new password", async () => {
  const mailbox = await freshOutbox();
  await request(await makeClient({ email: OLD }));
  const token = await tokenMailedTo(mailbox, NEW);
  await makeClient({ email: NEW });
  await expect(confirmAddressChange(VISITOR, token)).rejects.toThrow("Another account");

  await requestPasswordReset(VISITOR, OLD);
  await setPasswordByLink(await tokenMailedTo(mailbox, OLD), "a brand new phrase");
  expect(await addressChangeBy(token)).toBeNull();
});

test("an owner mends a mistyped address, which moves its invitation, but none in ADMIN_EMAILS", async () => {
  const mailbox = await freshOutbox({ ADMIN_EMAILS: "fixed@example.com,listed@example.com" });
  const actor = asStaff(await makeAdmin());
  const details = { firstName: "Test", lastName: "Client", phone: null, company: null };
  const userId = await addUser(actor, { ...details, email: OLD, password: null });
  const stray = await tokenMailedTo(mailbox, OLD);
  await setAddress({ actor, userId }, NEW);
  expect(await addressToReset(stray)).toBeNull();
  expect(await addressToReset(await tokenMailedTo(mailbox, NEW))).toBe(NEW);
  expect(await db.auditEvent.findMany({ where: { action: "user.updated" } })).toMatchObject([
    { actorId: actor.id, before: { email: OLD }, after: { email: NEW } },
  ]);

  const fixed = await makeAdmin({ email: "fixed@example.com" });
  await expect(setAddress({ actor, userId: fixed.id }, OLD)).rejects.toThrow("ADMIN_EMAILS");
  await expect(setAddress({ actor, userId }, "listed@example.com")).rejects.toThrow(
    "Another account",
  );
  await expect(setAddress({ actor, userId: actor.id }, OLD)).rejects.toThrow("My Account");
});

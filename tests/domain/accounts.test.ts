import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { ensureFixedAdmins } from "~/domain/accounts/admins.server";
import { deviceName } from "~/domain/accounts/device-name";
import { register, verificationBy, verifyEmail } from "~/domain/accounts/register.server";
import { addressToReset, setPasswordByLink } from "~/domain/accounts/reset-password.server";
import { credentialsSchema, signUpSchema } from "~/domain/accounts/schemas";
import {
  checkCredentials,
  findViewer,
  forgetExpiredAccess,
  startSignIn,
} from "~/domain/accounts/sign-ins.server";
import { issueLink } from "~/domain/mail/links.server";
import { setClock } from "~/platform/clock";
import { db, type LinkPurpose, transact } from "~/platform/db/client.server";
import { localPath } from "~/web/shared/urls";
import { makeClient, PASSWORD } from "../../sandbox/samples/factories";
import { DEVICE } from "../../sandbox/samples/two-factor";
import { freshDatabase } from "../support/domain";

function signUp(email: string, password = PASSWORD) {
  const form = { firstName: "Test", lastName: "Client", email, password };
  return register(SYSTEM, signUpSchema.parse(form));
}

async function tokenFor(user: { id: string }, purpose: LinkPurpose) {
  const link = await transact((tx) => issueLink(tx, user.id, purpose));
  return new URL(link).searchParams.get("token")!;
}

test("an address is one account however it is typed, and its password is argon2id", async () => {
  await freshDatabase();
  const userId = await signUp(" Client@Example.COM\u200b", "cafe\u0301 au lait");
  await expect(signUp("client@example.com")).rejects.toThrow("User already registered");

  const typed = credentialsSchema.parse({ email: "CLIENT@example.com ", password: "café au lait" });
  expect(await checkCredentials(typed)).toBe(userId);
  expect((await db.password.findFirstOrThrow()).hash).toMatch(/^\$argon2id\$/);
});

test("short and common passwords are refused with the reason", async () => {
  await freshDatabase();
  await expect(signUp("a@example.com", "x7#k2")).rejects.toThrow("at least 6 characters");
  await expect(signUp("a@example.com", "Qwerty")).rejects.toThrow("most common");
  expect(await db.user.count()).toBe(0);
});

test("a link is stored hashed, serves one purpose, works once and expires", async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const client = await makeClient();
  const token = await tokenFor(client, "reset_password");
  expect(JSON.stringify(await db.linkToken.findMany())).not.toContain(token);
  await expect(verifyEmail(token)).rejects.toThrow("expired or has already been used");

  expect(await addressToReset(token)).toBe(client.email);
  await setPasswordByLink(token, "a new long password");
  await expect(setPasswordByLink(token, "yet another one")).rejects.toThrow("already been used");

  const late = await tokenFor(client, "reset_password");
  setClock("2027-03-12T15:00:00Z");
  expect(await addressToReset(late)).toBeNull();
});

test("a used verification link says that the address is confirmed, however late", async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const client = await makeClient({ emailVerifiedAt: null });
  const used = await tokenFor(client, "verify_email");
  const unused = await tokenFor(await makeClient({ emailVerifiedAt: null }), "verify_email");
  expect(await verificationBy(used)).toEqual({ state: "open", email: client.email });
  await verifyEmail(used);
  await verifyEmail(used);

  setClock("2027-06-12T14:00:00Z");
  await forgetExpiredAccess();
  expect(await verificationBy(used)).toEqual({ state: "confirmed" });
  expect(await verificationBy(unused)).toEqual({ state: "expired" });
  expect(await db.linkToken.count()).toBe(1);
});

test("ADMIN_EMAILS are admins with no password until they follow their link", async () => {
  await freshDatabase({ ADMIN_EMAILS: "Owner@example.com, squatted@example.com" });
  await expect(signUp("owner@example.com")).rejects.toThrow("User already registered");
  await makeClient({ email: "squatted@example.com", emailVerifiedAt: null });

  await ensureFixedAdmins();
  await ensureFixedAdmins();
  expect(await db.user.count({ where: { staffRole: "owner" } })).toBe(2);
  expect(await db.password.count()).toBe(0);
  expect(await db.mail.count({ where: { subject: { startsWith: "Set your password" } } })).toBe(2);
});

test("a sign-in gives its user's details, and is noted as active once a minute", async () => {
  await freshDatabase();
  setClock("2027-03-12T14:00:00Z");
  const { id, email } = await makeClient();
  const { token } = await startSignIn(id, DEVICE);
  setClock("2027-03-12T14:01:01Z");
  const flags = { staffRole: null, isVerified: true, hasTwoFactor: false, testMode: false };
  expect(await findViewer(token)).toMatchObject({ id, email, timeZone: null, ...flags });
  expect((await db.signIn.findFirstOrThrow()).lastSeenAt).toEqual(new Date("2027-03-12T14:01:01Z"));
});

test.each(["//example.com", "/\\example.com", "https://example.com", "/.//example.com", "/\t/a.b"])(
  "signing in never leads to %j",
  (target) => expect(localPath(target)).toBe("/"),
);

test.each([
  ["Mozilla/5.0 (Windows NT 10.0) Chrome/140.0 Safari/537.36 Edg/140.0", "Edge on Windows"],
  ["Mozilla/5.0 (iPhone; like Mac OS X) Version/18.0 Safari/604.1", "Safari on iPhone"],
  ["Mozilla/5.0 (Linux; Android 15) Chrome/140.0 Mobile Safari/537.36", "Chrome on Android"],
  ["curl/8.0", "Unknown browser"],
])("%s is named %s", (userAgent, name) => expect(deviceName(userAgent)).toBe(name));

import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { SYSTEM } from "~/domain/access/principal";
import { register } from "~/domain/accounts/register.server";
import { credentialsSchema, signUpSchema } from "~/domain/accounts/schemas";
import { checkCredentials } from "~/domain/accounts/sign-ins.server";
import { emailField } from "~/domain/basics/fields";
import { readFact } from "~/domain/settings/facts.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { db } from "~/platform/db/client.server";
import { asciiAddress, canonicalAddress, mailtoHref } from "~/platform/email-address";
import { PASSWORD } from "../../sandbox/samples/factories";
import { startMailbox } from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "../support/domain";
import { upgradedFrom } from "../support/releases";

const ORDINARY = [
  "r&d@example.com",
  "o'brien+x@example.com",
  "bounce=a/b#1@example.com",
  "test@müller.example",
  "test@straße.example",
  "josé@example.com",
  "почта@пример.испытание",
];

function signUp(email: string) {
  const form = { firstName: "Test", lastName: "Client", email, password: PASSWORD };
  return register(SYSTEM, signUpSchema.parse(form));
}

function signIn(email: string) {
  return checkCredentials(credentialsSchema.parse({ email, password: PASSWORD }));
}

test.each([
  ["Test@MÜLLER.example", "test@müller.example"],
  ["test@XN--MLLER-KVA.example", "test@müller.example"],
  ["test@mu\u0308ller.example", "test@müller.example"],
  ["O’Brien@example.com", "o'brien@example.com"],
  ["test@例え。テスト", "test@例え.テスト"],
  ["test@xn--a.example", "test@xn--a.example"],
])("%s is stored as %s", (typed, stored) => expect(emailField.parse(typed)).toBe(stored));

test.each([
  "name",
  "name@example",
  "@example.com",
  "a..b@example.com",
  "a@b@example.com",
  "a b@example.com",
  "a,b@example.com",
  "Name <a@example.com>",
  "a@example.com\r\nBcc: b@example.com",
  "a\u2028b@example.com",
  "=?utf-8?q?b?=@example.com",
  "a@example.com:25",
  "a@example.com/path",
  "a@example.com／path",
  "a@ex%61mple.com",
  "a@example..com",
  "a@127.0.0.1",
])("%j is refused", (typed) => {
  expect(() => emailField.parse(typed)).toThrow("Enter an email address such as name@example.com");
});

test("every address that release 1.0 took keeps its spelling, and a stored one never changes", () => {
  const old = fc.stringMatching(/^[\w'+.-]{1,9}@([a-zA-Z\d-]{1,9}\.){1,2}[a-zA-Z]{2,4}$/);
  const property = fc.property(old, fc.string({ unit: "grapheme", maxLength: 4 }), (typed, odd) => {
    if (z.string().email().safeParse(typed).success) {
      expect(canonicalAddress(typed)).toBe(typed.toLowerCase());
    }
    const stored = canonicalAddress(`a@${odd}.example`) ?? canonicalAddress(`${odd}@a.example`);
    if (!stored) return;
    expect(canonicalAddress(stored)).toBe(stored);
    expect(canonicalAddress(asciiAddress(stored) ?? stored)).toBe(stored);
  });
  fc.assert(property, { seed: 12, numRuns: 1000 });
});

test("an ordinary address can sign up, and its mail goes to it alone", async () => {
  const mailbox = await startMailbox();
  onTestFinished(() => mailbox.close());
  await freshDatabase({ SMTP_URL: mailbox.url });
  for (const email of ORDINARY) await signUp(email);
  await deliverDueMail();
  const recipients = mailbox.received.flatMap((mail) => mail.recipients);
  expect(recipients.sort()).toEqual(ORDINARY.toSorted());
});

test("a domain in its own letters and as xn-- is one account", async () => {
  await freshDatabase();
  const userId = await signUp("test@müller.example");
  await expect(signUp("test@xn--mller-kva.example")).rejects.toThrow("User already registered");
  expect(await signIn("test@xn--mller-kva.example")).toBe(userId);
});

test("an account that release 1.0 stored as xn-- signs in by either spelling", async () => {
  await upgradedFrom(
    "1.0.0",
    `UPDATE User SET email = 'test@xn--mller-kva.example' WHERE NOT isAdmin`,
  );
  const { id } = await db.user.findFirstOrThrow({ where: { staffRole: null } });
  expect(await readFact(db, "addressesToRespell")).toBeNull();
  expect(await signIn("test@xn--mller-kva.example")).toBe(id);
  expect(await signIn("test@müller.example")).toBe(id);
});

test("an address is spelled as links and other services need it", () => {
  expect(mailtoHref("r&d?bcc=x@example.com")).toBe("mailto:r%26d%3Fbcc%3Dx@example.com");
  expect(asciiAddress("test@müller.example")).toBe("test@xn--mller-kva.example");
  expect(asciiAddress("josé@example.com")).toBeNull();
});

import { expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { updateLead } from "~/domain/leads/inbox.server";
import { forgetOldMail, forgetOldSpam } from "~/domain/system/retention.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db, type LeadStatus, type MailStatus } from "~/platform/db/client.server";
import { freshDatabase } from "../support/domain";

function daysAgo(days: number): Date {
  return fromNow(-days * DAY_MS);
}

function mail(subject: string, status: MailStatus, age: number, sentAt: Date | null = null) {
  const times = { createdAt: daysAgo(age), nextAttemptAt: now(), sentAt };
  return { recipient: "client@example.com", subject, content: {}, status, ...times };
}

function lead(id: string, status: LeadStatus, age: number) {
  const person = { firstName: "Test", lastName: "Lead", email: "lead@example.com", phone: "" };
  return { ...person, id, serviceCategory: "", status, createdAt: daysAgo(age) };
}

test("mail is deleted 90 days after it was sent, and never while it may yet be", async () => {
  await freshDatabase();
  const kept = [
    mail("Failed", "failed", 400),
    mail("Recent", "sent", 89, daysAgo(89)),
    mail("Sent late", "sent", 400, daysAgo(1)),
    mail("Waiting", "queued", 400),
  ];
  const severalBatches = Array.from({ length: 450 }, () => mail("Old", "sent", 91, daysAgo(91)));
  await db.mail.createMany({ data: [...kept, ...severalBatches, mail("Old", "dropped", 91)] });

  await forgetOldMail();
  expect(await db.mail.findMany({ orderBy: { subject: "asc" } })).toMatchObject(kept);
});

test("spam is deleted 30 days after it came or was marked, and no other lead ever", async () => {
  await freshDatabase();
  const data = [
    lead("lost", "lost", 400),
    lead("marked", "new", 400),
    lead("old", "spam", 31),
    lead("recent", "spam", 29),
  ];
  await db.lead.createMany({ data });
  await updateLead({ actor: SYSTEM, id: "marked", status: "spam", notes: null });
  const remaining = async () => (await db.lead.findMany()).map(({ id }) => id).sort();

  await forgetOldSpam();
  expect(await remaining()).toEqual(["lost", "marked", "recent"]);
  setClock(fromNow(31 * DAY_MS));
  await forgetOldSpam();
  expect(await remaining()).toEqual(["lost"]);
});

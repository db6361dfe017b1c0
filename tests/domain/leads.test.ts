import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { asStaff, SYSTEM } from "~/domain/access/principal";
import {
  countLeads,
  deleteLead,
  listLeads,
  readLead,
  updateLead,
} from "~/domain/leads/inbox.server";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { replyDueAt } from "~/domain/leads/reply-due.server";
import { inquirySchema } from "~/domain/leads/schemas";
import { deliverDueMail } from "~/domain/system/mail.server";
import { DAY_MS, HOUR_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { makeAdmin } from "../../sandbox/samples/factories";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { type Mailbox, startMailbox } from "../../sandbox/stand-ins/smtp";
import { freshDatabase } from "../support/domain";

const NEW_YORK = "America/New_York";

function send(fields: Record<string, string> = {}, submissionKey?: string): Promise<string> {
  return receiveInquiry(
    { ...SYSTEM, submissionKey },
    inquirySchema.parse({ ...INQUIRY, ...fields }),
  );
}

function problems(fields: Record<string, string>): string[] {
  const { error } = inquirySchema.safeParse({ ...INQUIRY, ...fields });
  return error?.issues.map(({ message }) => message) ?? [];
}

async function found(search: string): Promise<string[]> {
  return (await listLeads(SYSTEM, { search, page: 1 })).rows.map(({ id }) => id);
}

async function freshMailbox(): Promise<Mailbox> {
  const mailbox = await startMailbox();
  onTestFinished(() => mailbox.close());
  await freshDatabase({ SMTP_URL: mailbox.url });
  return mailbox;
}

describe("the contact form's fields", () => {
  test.each(["919.555.0142", "+1 (919) 555-0142 ext. 12", "+44 (0)20 7946 0000", "٠١٢٣٤٥٦٧٨٩"])(
    "the phone number %s is kept as typed",
    (phone) => expect(inquirySchema.parse({ ...INQUIRY, phone }).phone).toBe(phone),
  );

  test("pasted spaces, case and decomposed accents give the clean values", () => {
    const typed = {
      firstName: " Zoe\u0308\u200b",
      lastName: "李 ",
      email: " Zoe@Example.COM ",
      company: " ",
    };
    expect(inquirySchema.parse({ ...INQUIRY, ...typed })).toMatchObject({
      firstName: "Zoë",
      lastName: "李",
      email: "zoe@example.com",
      company: null,
    });
  });

  test("each missing required field is named once", () => {
    expect(inquirySchema.safeParse({}).error?.issues.map(({ message }) => message)).toEqual([
      "First name is required",
      "Last name is required",
      "Email is required",
      "Phone is required",
      "Service category is required",
    ]);
  });

  test("the service must belong to its category", () => {
    expect(
      problems({ serviceCategory: "business-strategy", specificService: "Strategic Planning" }),
    ).toEqual([]);
    expect(
      problems({ serviceCategory: "creative-services", specificService: "Logo Design" }),
    ).toEqual([]);
    expect(problems({ serviceCategory: "ai-integration", specificService: "Logo Design" })).toEqual(
      ["Choose a service listed under AI Integration, or change the category"],
    );
    expect(problems({ serviceCategory: "plumbing" })).toEqual([
      "Choose a service category from the list",
    ]);
  });

  test("a message past the limit is told the limit", () => {
    expect(problems({ message: "x".repeat(20_000) })).toEqual([]);
    expect(problems({ message: "x".repeat(20_001) })).toEqual([
      "Message must be at most 20,000 characters",
    ]);
  });
});

describe("receiving an inquiry", () => {
  test("the agency can reply to the sender, whose acknowledgement repeats nothing they typed", async () => {
    const mailbox = await freshMailbox();
    const typed = {
      firstName: "Cheap",
      lastName: "Pills",
      company: "Buy <b>now</b>",
      message: "Visit pills.example",
    };
    await send(typed);
    await deliverDueMail();

    const mailTo = (address: string) =>
      mailbox.received.find(({ recipients }) => recipients.includes(address))!;
    const notification = mailTo("hello@example.com");
    expect(notification.replyTo?.text).toBe(INQUIRY.email);
    expect(notification.text).toContain(typed.message);
    expect(notification.html).not.toContain("<b>");
    const { subject, text, html } = mailTo(INQUIRY.email);
    expect(text).toContain("within 24 hours");
    expect([subject, text, html].join()).not.toMatch(/cheap|pills|buy|555-0142/i);
  });

  test("a mail outage loses nothing", async () => {
    const mailbox = await freshMailbox();
    mailbox.refusals = { "RCPT TO": "451 Try later" };
    const id = await send();
    await deliverDueMail();
    expect(await found("")).toEqual([id]);
    expect(await db.mail.count({ where: { status: "queued" } })).toBe(2);
  });

  test("a form sent twice makes one lead and one pair of mails", async () => {
    await freshDatabase();
    const [first, second] = await Promise.all([send({}, "key"), send({}, "key")]);
    expect(await found("")).toEqual([first]);
    expect(second).toBe(first);
    expect(await db.mail.count()).toBe(2);
  });

  test("suspected spam is kept out of the inbox, mails nobody and can be rescued", async () => {
    await freshDatabase();
    const id = await send({ website: "anything" });
    await send({ firstName: "https://pills.example" });
    expect(await countLeads(SYSTEM)).toEqual({ spam: 2 });
    expect(await found("")).toEqual([]);
    expect(await db.mail.count()).toBe(0);

    await updateLead({ actor: SYSTEM, id, status: "new", notes: null });
    expect(await found("")).toEqual([id]);
  });
});

describe("the 24 hours", () => {
  test.each([
    ["Tuesday afternoon", "2027-03-09T15:00-05:00", "2027-03-10T15:00-05:00"],
    ["Friday afternoon", "2027-03-05T15:00-05:00", "2027-03-08T15:00-05:00"],
    ["Friday night, already Saturday in UTC", "2027-03-05T22:00-05:00", "2027-03-08T22:00-05:00"],
    ["Friday before the clocks change", "2027-03-12T15:00-05:00", "2027-03-15T15:00-04:00"],
    ["Saturday", "2027-03-06T11:00-05:00", "2027-03-09T00:00-05:00"],
  ])("from %s", (_name, received, due) => {
    expect(replyDueAt(new Date(received), NEW_YORK)).toEqual(new Date(due));
  });

  test("never run out in under a day, or more than a weekend later", () => {
    const instants = fc.date({
      min: new Date("2027-01-01"),
      max: new Date("2028-01-01"),
      noInvalidDate: true,
    });
    const zones = fc.constantFrom(NEW_YORK, "Pacific/Auckland", "Africa/Cairo", "America/Santiago");
    const property = fc.property(instants, zones, (received, zone) => {
      const allowedMs = replyDueAt(received, zone).getTime() - received.getTime();
      return allowedMs >= DAY_MS && allowedMs <= 3 * DAY_MS + HOUR_MS;
    });
    fc.assert(property, { seed: 15, numRuns: 200 });
  });

  test("mark a lead overdue until somebody deals with it", async () => {
    await freshDatabase();
    onTestFinished(() => setClock(null));
    setClock("2027-03-05T15:00-05:00");
    const id = await send();
    setClock("2027-03-08T15:00-05:00");
    expect((await readLead(SYSTEM, id)).isOverdue).toBe(false);
    setClock("2027-03-08T15:01-05:00");
    expect((await readLead(SYSTEM, id)).isOverdue).toBe(true);
    await updateLead({ actor: SYSTEM, id, status: "contacted", notes: null });
    expect(await readLead(SYSTEM, id)).toMatchObject({ isOverdue: false, replyDueAt: null });
  });
});

describe("the inbox", () => {
  test("searches names, messages and notes as plain text", async () => {
    await freshDatabase();
    const zoe = await send({ firstName: "Zoë", message: "We want 20% more sales" });
    const other = await send({ message: "We have 20 shops" });
    await updateLead({ actor: SYSTEM, id: other, status: "won", notes: "Signed in March" });
    expect(await found("ZOË visitor")).toEqual([zoe]);
    expect(await found("20%")).toEqual([zoe]);
    expect(await found("march")).toEqual([other]);
    expect(await found("_")).toEqual([]);
  });

  test("deleting a lead leaves no copy of its message in the outbox", async () => {
    await freshDatabase();
    const id = await send({ message: "Forget this" });
    await send({ message: "Keep this" });
    await deleteLead({ actor: SYSTEM, id });
    const outbox = JSON.stringify(await db.mail.findMany());
    expect(outbox).not.toContain("Forget this");
    expect(outbox).toContain("Keep this");
  });

  test("changes and deletion are audited once, without the person's details", async () => {
    await freshDatabase();
    const actor = asStaff(await makeAdmin());
    const id = await send();
    const change = { actor, id, status: "lost", notes: "Visitor chose another agency" } as const;
    await updateLead(change);
    await updateLead(change);
    await deleteLead({ actor, id });
    await deleteLead({ actor, id });

    const events = await db.auditEvent.findMany({
      where: { subjectId: id },
      orderBy: { id: "asc" },
    });
    expect(events.map(({ summary }) => summary)).toEqual([
      "Marked a lead as lost",
      "Deleted a lead",
    ]);
    expect(JSON.stringify(events)).not.toMatch(/visitor/i);
    await expect(updateLead(change)).rejects.toThrow("That lead was not found.");
  });
});

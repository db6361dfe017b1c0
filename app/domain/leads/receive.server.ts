import { now } from "~/platform/clock";
import type { Lead, Prisma, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { fullName } from "../basics/format";
import { recordEvent } from "../events/record.server";
import { mailAgency, type NewMail, queueMail } from "../mail/outbox.server";
import { publishedSite } from "../pages/store.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { categoryName } from "./categories.server";
import { leadPath } from "./lead";
import type { Inquiry } from "./schemas";
import type { LeadSource } from "./source";

export function responsePromise(): string {
  return publishedSite().pages.contact.form.promise || "We've received your inquiry.";
}

const WEB_ADDRESS = /https?:\/\/|www\./i;

function notification(lead: Lead): NewMail {
  const facts: [string, string | null][] = [
    ["Name", fullName(lead)],
    ["Email", lead.email],
    ["Phone", lead.phone || null],
    ["Company", lead.company],
    ["Category", categoryName(lead.serviceCategory)],
    ["Service", lead.specificService],
  ];
  return {
    subject: `New inquiry from ${fullName(lead)}`,
    heading: "New inquiry",
    paragraphs: ["Reply to this email to answer the sender."],
    facts: facts.filter((fact): fact is [string, string] => fact[1] !== null),
    quote: lead.message ?? undefined,
    button: { label: "Open the lead", path: leadPath(lead.id) },
    replyTo: lead.email,
  };
}

/** Holds nothing that the visitor typed, not even a name, so the form cannot relay spam. */
function acknowledgement(): NewMail {
  const { name, phone } = settings().site;
  return {
    subject: `We received your inquiry at ${name}`,
    heading: "Thank you for getting in touch",
    paragraphs: [
      responsePromise(),
      `If it cannot wait, call us at ${phone}. If you did not write to us, you can ignore this email.`,
    ],
  };
}

/** The rules of every public form that makes a lead. `website` is whether the honeypot was filled. */
export function looksLikeSpam(
  sender: Pick<Inquiry, "firstName" | "lastName" | "website">,
): boolean {
  return sender.website || WEB_ADDRESS.test(fullName(sender));
}

type NewLead = Omit<Prisma.LeadCreateManyInput, "status" | "createdAt">;

/** Suspected spam is kept for review, and becomes news only if staff find it to be real. */
export async function createLead(
  tx: Tx,
  details: NewLead,
  { isSpam }: { isSpam: boolean },
): Promise<Lead> {
  const createdAt = now();
  const lead = await tx.lead.create({
    data: { ...details, createdAt, ...(isSpam && { status: "spam", screenedAt: createdAt }) },
  });
  await recordEvent(tx, { type: isSpam ? "lead.screened" : "lead.created", subjectId: lead.id });
  return lead;
}

/** Stores an inquiry and queues its mail. Suspected spam mails nobody. */
export function receiveInquiry(
  actor: Principal,
  inquiry: Inquiry,
  source?: LeadSource,
): Promise<string> {
  const { website, ...details } = inquiry;
  const isSpam = looksLikeSpam({ ...details, website });
  return transactOnce(actor, async (tx) => {
    const lead = await createLead(tx, { ...details, ...source }, { isSpam });
    if (!isSpam) {
      await mailAgency(tx, notification(lead));
      await queueMail(tx, { email: lead.email }, acknowledgement());
    }
    if (actor.kind === "api-key") {
      await recordAudit(tx, {
        actor,
        action: "lead.added",
        summary: "Added a lead",
        subjectId: lead.id,
      });
    }
    return lead.id;
  });
}

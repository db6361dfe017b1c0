import { now } from "~/platform/clock";
import type { Lead } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { fullName } from "../basics/format";
import { recordEvent } from "../events/record.server";
import { mailAgency, type NewMail, queueMail } from "../mail/outbox.server";
import { settings } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { categoryName } from "./categories";
import { leadPath } from "./lead";
import type { Inquiry } from "./schemas";

export const RESPONSE_PROMISE =
  "We've received your inquiry and will respond within 24 hours Monday through Friday.";

const WEB_ADDRESS = /https?:\/\/|www\./i;

function notification(lead: Lead): NewMail {
  const facts: [string, string | null][] = [
    ["Name", fullName(lead)],
    ["Email", lead.email],
    ["Phone", lead.phone],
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
    button: { label: "Open the Lead", path: leadPath(lead.id) },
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
      RESPONSE_PROMISE,
      `If it cannot wait, call us at ${phone}. If you did not write to us, you can ignore this email.`,
    ],
  };
}

/** Stores an inquiry and queues its mail. Suspected spam is kept for review, and mails nobody. */
export function receiveInquiry(actor: Principal, inquiry: Inquiry): Promise<string> {
  const { website: filledHoneypot, ...details } = inquiry;
  const isSpam = filledHoneypot || WEB_ADDRESS.test(fullName(details));
  return transactOnce(actor, async (tx) => {
    const lead = await tx.lead.create({
      data: { ...details, status: isSpam ? "spam" : "new", createdAt: now() },
    });
    if (!isSpam) {
      await mailAgency(tx, notification(lead));
      await queueMail(tx, { email: lead.email }, acknowledgement());
    }
    await recordEvent(tx, { type: "lead.created", subjectId: lead.id });
    return lead.id;
  });
}

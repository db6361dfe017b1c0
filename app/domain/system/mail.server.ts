import { SYSTEM } from "../access/principal";
import { isOvertakenReminder } from "../delivery/reminders.server";
import { deliverMail } from "../mail/deliver.server";
import { documentPdf } from "../orders/document-pdf.server";
import { isOvertakenQuoteMail } from "../quotes/mails.server";
import { mailedQuotePdf } from "../quotes/pdf.server";

/** Sends the mail that is due. A document is drawn as it leaves, so the outbox holds no files. */
export function deliverDueMail(): Promise<void> {
  return deliverMail({
    drawDocument: async (id) => (await mailedQuotePdf(id)) ?? documentPdf(SYSTEM, id),
    isOvertaken: async (content) =>
      (await isOvertakenReminder(content)) || isOvertakenQuoteMail(content),
  });
}

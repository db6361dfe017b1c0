import { SYSTEM } from "../access/principal";
import { deliverMail } from "../mail/deliver.server";
import { documentPdf } from "../orders/document-pdf.server";

/** Sends the mail that is due. A document is drawn as it leaves, so the outbox holds no files. */
export function deliverDueMail(): Promise<void> {
  return deliverMail((documentId) => documentPdf(SYSTEM, documentId));
}

/** What staff can do about how an issued invoice reaches its client. */
import { randomToken } from "~/platform/secrets.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { documentNumber } from "../documents/document";
import { dropUnsentMail, invoiceAddresses } from "../mail/outbox.server";
import { mailInvoice } from "../orders/invoice-mails.server";
import { transactOnce } from "../submissions/once.server";
import { findInvoice } from "./invoices.server";

interface InvoiceChange {
  actor: Principal;
  orderId: string;
}

/** Returns the addresses, as a list to read. */
export async function sendInvoiceAgain({ actor, orderId }: InvoiceChange): Promise<string> {
  authorize(actor, "payments.manage");
  if (!isMailConfigured()) throw new DomainError("No mail can be sent until SMTP_URL is set.");
  return transactOnce(actor, async (tx) => {
    const { order, invoice } = await findInvoice(tx, orderId);
    const addresses = await invoiceAddresses(tx, order);
    if (addresses.length === 0) throw new DomainError("Nobody at this client can be mailed.");
    await dropUnsentMail(tx, { content: { path: "$.documentId", equals: invoice.id } });
    await mailInvoice(tx, order, invoice);
    await recordAudit(tx, {
      actor,
      action: "delivery.sent",
      summary: `Sent invoice ${documentNumber(invoice)} again`,
      clientId: order.clientId,
      subjectId: orderId,
    });
    return addresses.join(", ");
  });
}

/** Either way, any earlier link stops working. */
export async function switchLink({
  actor,
  orderId,
  isOn,
}: InvoiceChange & { isOn: boolean }): Promise<void> {
  authorize(actor, "payments.manage");
  await transactOnce(actor, async (tx) => {
    const { order, invoice } = await findInvoice(tx, orderId);
    if (isOn) await findOpenClient(tx, order.clientId);
    else if (!order.linkSalt) return null;
    await tx.order.update({
      where: { id: orderId },
      data: { linkSalt: isOn ? randomToken() : null },
    });
    await recordAudit(tx, {
      actor,
      action: isOn ? "delivery.link_issued" : "delivery.link_revoked",
      summary: `${isOn ? "Issued a new link to" : "Revoked the link to"} invoice ${documentNumber(invoice)}`,
      clientId: order.clientId,
      subjectId: orderId,
    });
    return null;
  });
}

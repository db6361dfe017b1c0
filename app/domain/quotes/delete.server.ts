import { transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { DomainError } from "../basics/errors";
import { auditQuote } from "./audit.server";
import { findQuote } from "./find.server";

export function deleteDraftQuote({ actor, id }: { actor: Principal; id: string }): Promise<void> {
  return transact(async (tx) => {
    const quote = await findQuote(tx, actor, id);
    if (quote.sentAt) {
      throw new DomainError("This quote has been sent, so it cannot be deleted. Withdraw it.");
    }
    await tx.order.delete({ where: { id } });
    await auditQuote(tx, actor, quote, { action: "quote.discarded", verb: "Deleted" });
  });
}

/** For a client that is closed, or a test that has ended. Their invoices keep the quote's number. */
export async function deleteQuotes(
  tx: Tx,
  of: { clientId: string; isTest?: boolean },
): Promise<void> {
  await tx.order.updateMany({
    where: { clientId: of.clientId, billedQuote: { order: of } },
    data: { quoteId: null },
  });
  await tx.order.deleteMany({ where: { ...of, quote: { isNot: null } } });
}

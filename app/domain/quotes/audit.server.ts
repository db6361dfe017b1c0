import type { Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { recordAudit } from "../audit/record.server";
import { formatMoney } from "../basics/format";
import type { EventType } from "../events/types";
import { quoteNumber } from "../orders/quoted.server";
import { clientIdOf, type WholeQuote } from "./find.server";

/** `verb` begins the summary, as in "Sent quote Q-00007 for $500.00". */
export function auditQuote(
  tx: Tx,
  actor: Principal,
  quote: WholeQuote,
  { action, verb }: { action: EventType; verb: string },
): Promise<void> {
  const number = quoteNumber(quote);
  const name = number ? `quote ${number}` : "a draft quote";
  return recordAudit(tx, {
    actor,
    action,
    summary: `${verb} ${name} for ${formatMoney(quote.order.priceCents)}`,
    clientId: clientIdOf(quote),
    subjectId: quote.orderId,
  });
}

import { addDays } from "~/domain/basics/days";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { invoiceUnbilledWork } from "~/domain/receivables/invoice-work.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { businessDate } from "~/domain/settings/books.server";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

/** A fixed-price project whose first part has been paid, and whose rest is overdue. */
function projectInvoice({ admin: actor, depot: { clientId } }: Cast): Happening[] {
  let orderId = "";
  async function issue(): Promise<void> {
    ({ orderId } = await writeInvoice({
      actor,
      clientId,
      intent: "issue",
      poNumber: "PO-2041",
      dueOn: addDays(businessDate(), 14),
      lines: [
        { description: "Route planning dashboard, as agreed", unitPriceCents: 480_000 },
        { description: "Map data licence, by the month", quantity: 3000, unitPriceCents: 4500 },
        { description: "Discount for a returning client", unitPriceCents: -30_000 },
      ],
    }));
  }

  return [
    { at: workday(-24, 11), happen: issue },
    {
      at: workday(-12, 11),
      happen: () =>
        markOrderPaid({ actor, orderId, amountCents: 250_000, reference: "First half" }),
    },
  ];
}

export function invoices(cast: Cast): Happening[] {
  const draftWork = (): Promise<unknown> =>
    invoiceUnbilledWork({
      actor: cast.admin,
      clientId: cast.depot.clientId,
      through: businessDate(),
      groupBy: "service",
      hasTimesheet: true,
    });
  return [...projectInvoice(cast), { at: workday(-1, 18), happen: draftWork }];
}

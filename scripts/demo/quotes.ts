import { type Principal, VISITOR } from "~/domain/access/principal";
import { receiveInquiry } from "~/domain/leads/receive.server";
import { inquirySchema } from "~/domain/leads/schemas";
import type { LineInput } from "~/domain/orders/lines";
import { acceptQuote } from "~/domain/quotes/answer.server";
import { reviewQuote, sendQuote } from "~/domain/quotes/send.server";
import { type QuoteTarget, saveQuote } from "~/domain/quotes/write.server";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

export async function offer(
  actor: Principal,
  target: QuoteTarget,
  lines: LineInput[],
): Promise<string> {
  const form = {
    lines: lines.map((line, slot) => ({ ...line, slot, number: slot + 1 })),
    depositPercent: 30,
    note: "We can start two weeks after you accept.",
  };
  const id = await saveQuote({ actor, target, form });
  await sendQuote({ actor, id, shown: (await reviewQuote(actor, id)).shown });
  return id;
}

/** A lead that accepts and so becomes a client, and a quote that the demo's own client can answer. */
export function quotes(cast: Cast): Happening[] {
  let forLead = "";
  async function quoteLead(): Promise<void> {
    const inquiry = inquirySchema.parse({
      firstName: "Bookshop",
      lastName: "Owner",
      company: "Sample Bookshop",
      email: "bookshop@example.com",
      phone: "(919) 555-0142",
      serviceCategory: "web-development",
      message: "We would like to take orders online before the autumn.",
    });
    forLead = await offer(cast.admin, { lead: await receiveInquiry(VISITOR, inquiry) }, [
      { description: "Online shop with stock from the till", unitPriceCents: 640_000 },
      {
        kind: "hours",
        service: "web-development",
        description: "Support after launch",
        minutes: 300,
        unitPriceCents: 15_000,
      },
    ]);
  }
  const quoteClient = (): Promise<string> =>
    offer(cast.admin, { client: cast.client.clientId }, [
      { description: "Accessibility review of the website", unitPriceCents: 180_000 },
    ]);

  return [
    { at: workday(-6, 10), happen: quoteLead },
    { at: workday(-3, 14), happen: quoteClient },
    { at: workday(-2, 9), happen: () => acceptQuote(VISITOR, forLead, "Bookshop Owner") },
  ];
}

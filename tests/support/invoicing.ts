import { SYSTEM } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { deliveryOf } from "~/domain/delivery/card.server";
import { type InvoiceRequest, writeInvoice } from "~/domain/receivables/issue.server";
import { now } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { fee, invoice } from "./invoices";

/** An issued invoice, by default one fee of $1,000 that is due on its day of issue. */
export function issueInvoice(
  client: User,
  { lines, ...more }: Partial<InvoiceRequest> = {},
): Promise<string> {
  return invoice(client, lines ?? [fee(100_000)], more);
}

export async function linkTokenOf(orderId: string): Promise<string> {
  const { link } = (await deliveryOf(SYSTEM, orderId))!;
  return new URL(link!).searchParams.get("token")!;
}

/** A draft whose one line holds that many entries of 70 minutes. */
export async function draftOfWork(
  { clientId }: User,
  entries: number,
  staffId?: string,
): Promise<string> {
  const workIds: string[] = [];
  for (let index = 0; index < entries; index += 1) {
    const { uncovered } = await db.consultingSession.create({
      data: {
        ...{ clientId, staffId, service: "web-development", kind: "desk", status: "completed" },
        ...{ minutes: 70, usedMinutes: 70, priceCents: 0, createdAt: now(), finishedAt: now() },
        workedOn: addDays("2026-03-02", index),
        note: `Task ${index + 1}`,
        uncovered: { create: { fate: "unbilled", minutes: 70, rateCents: 15_000 } },
      },
      include: { uncovered: true },
    });
    workIds.push(uncovered[0]!.id);
  }
  const lines = [{ description: "Relaunch", unitPriceCents: 15_000, workIds }];
  return (
    await writeInvoice({ actor: SYSTEM, intent: "draft", clientId, lines, hasTimesheet: true })
  ).orderId;
}

/** What the agency keeps about a client beside its billing details: terms, rates, consultant and notes. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { findOpenClient } from "../accounts/clients.server";
import { recordAudit } from "../audit/record.server";
import { DomainError } from "../basics/errors";
import { integerField, lineField, optional, textField } from "../basics/fields";
import { formatCount } from "../basics/format";
import { bookableCalendars } from "../calendars/calendar.server";
import { RATES_SUBJECT } from "../catalog/change.server";
import { readDeal } from "../catalog/deal.server";
import { rateField } from "../catalog/rate-field.server";
import { rememberRate } from "../catalog/rate-history.server";
import { ratedServices } from "../catalog/store.server";

interface ClientChange {
  actor: Principal;
  clientId: string;
}

export const termsSchema = z.object({
  termsDays: optional(integerField("Days to pay", { min: 0, max: 365 })),
});

export const consultantSchema = z.object({ consultantId: optional(lineField("Usual consultant")) });

export const clientNotesSchema = z.object({ notes: optional(textField("Notes")) });

/** Cents an hour by service, and null for the list rate. A service that is left out stays as it is. */
export type OwnRates = Record<string, number | null | undefined>;

/** A rate's field is named by its service's id. */
export const ownRatesSchema: z.ZodType<OwnRates, z.ZodTypeDef, unknown> = z.lazy(() =>
  z.object(
    Object.fromEntries(
      ratedServices().map((service) => [service.id, optional(rateField(service)).optional()]),
    ),
  ),
);

/** Invoices already issued keep their due date. */
export async function setTerms({
  actor,
  clientId,
  termsDays,
}: ClientChange & { termsDays: number | null }): Promise<void> {
  authorize(actor, "billing.edit");
  await transact(async (tx) => {
    const client = await findOpenClient(tx, clientId);
    if (client.termsDays === termsDays) return;
    await tx.client.update({ where: { id: clientId }, data: { termsDays } });
    await recordAudit(tx, {
      actor,
      clientId,
      action: "client.terms_set",
      summary:
        termsDays === null
          ? "Removed payment terms"
          : `Set terms of ${formatCount(termsDays, "day")}`,
      before: { termsDays: client.termsDays },
      after: { termsDays },
    });
  });
}

/** Orders already placed keep their price. */
export async function setOwnRates({
  actor,
  clientId,
  rates,
}: ClientChange & { rates: OwnRates }): Promise<void> {
  authorize(actor, "clients.manage");
  await transact(async (tx) => {
    await findOpenClient(tx, clientId);
    const { rates: before } = await readDeal(tx, clientId);
    for (const [service, rateCents] of Object.entries(rates)) {
      const former = before[service] ?? null;
      if (rateCents === undefined || rateCents === former) continue;
      await rememberRate(tx, { clientId, service, rateCents: former });
      await tx.clientRate.deleteMany({ where: { clientId, service } });
      if (rateCents !== null)
        await tx.clientRate.create({ data: { clientId, service, rateCents } });
    }
    const { rates: after } = await readDeal(tx, clientId);
    if (isDeepStrictEqual(before, after)) return;
    await recordAudit(tx, {
      actor,
      clientId,
      subjectId: RATES_SUBJECT,
      action: "client.rates_set",
      summary: "Changed a client's own rates",
      before,
      after,
    });
  });
}

/** The staff who can be booked. */
export async function consultantOptions(reader: Tx): Promise<{ value: string; label: string }[]> {
  return (await bookableCalendars(reader)).flatMap(({ holder, name }) =>
    holder ? [{ value: holder.id, label: name }] : [],
  );
}

export async function setUsualConsultant({
  actor,
  clientId,
  consultantId,
}: ClientChange & { consultantId: string | null }): Promise<void> {
  authorize(actor, "clients.manage");
  await transact(async (tx) => {
    const client = await findOpenClient(tx, clientId);
    if (client.consultantId === consultantId) return;
    const chosen = (await consultantOptions(tx)).find(({ value }) => value === consultantId);
    if (consultantId && !chosen) {
      throw new DomainError("Choose somebody who can be booked.", { field: "consultantId" });
    }
    await tx.client.update({ where: { id: clientId }, data: { consultantId } });
    await recordAudit(tx, {
      actor,
      clientId,
      action: "client.consultant_set",
      summary: chosen
        ? `Made ${chosen.label} the usual consultant`
        : "Removed the usual consultant",
    });
  });
}

/** The text stays out of the audit log, so that closing the client erases it. */
export async function saveClientNotes({
  actor,
  clientId,
  notes,
}: ClientChange & { notes: string | null }): Promise<void> {
  authorize(actor, "clients.annotate");
  await transact(async (tx) => {
    if ((await findOpenClient(tx, clientId)).notes === notes) return;
    await tx.client.update({ where: { id: clientId }, data: { notes } });
    // Under no client, whose open pages would otherwise hear of it.
    await recordAudit(tx, {
      actor,
      subjectId: clientId,
      action: "client.noted",
      summary: "Changed a client's private notes",
    });
  });
}

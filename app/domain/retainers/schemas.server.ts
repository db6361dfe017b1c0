import { z } from "zod";
import type { Retainer } from "~/platform/db/client.server";
import { amountText } from "../basics/currency";
import {
  checkboxField,
  choiceField,
  integerField,
  lineField,
  moneyField,
  optional,
} from "../basics/fields";
import { dateField } from "../basics/typed-date";
import { ANY_SERVICE, idsOf } from "../catalog/services";
import { catalog } from "../catalog/store.server";
import type { Terms } from "../periods/terms";
import { formatLength, lengthField } from "../work/length";

/** Ten full-time people for a month, with room to spare. */
const MAX_MINUTES = 2000 * 60;

/** Archived ones too, since a retainer or a plan that has one may keep it. */
const serviceField = z.lazy(() =>
  choiceField([ANY_SERVICE, ...idsOf(catalog().services)], "Choose one of the listed services"),
);

/** The fields of `Terms`, which a retainer and a plan share. */
export const termsFields = {
  fee: moneyField("Fee"),
  hours: lengthField("Hours", MAX_MINUTES),
  service: optional(serviceField),
  overageRate: moneyField("Overage rate"),
  rolloverMonths: optional(integerField("Rollover", { min: 0, max: 12 })),
  rolloverCap: optional(lengthField("Rollover cap", 12 * MAX_MINUTES)),
};

type TypedTerms = z.infer<z.ZodObject<typeof termsFields>>;

export function readTerms(typed: TypedTerms): Terms {
  const rolloverMonths = typed.rolloverMonths ?? 0;
  return {
    feeCents: typed.fee,
    minutes: typed.hours,
    service: typed.service === ANY_SERVICE ? null : typed.service,
    overageRateCents: typed.overageRate,
    rolloverMonths,
    rolloverCapMinutes: rolloverMonths > 0 ? typed.rolloverCap : null,
  };
}

/** As the fields show them. */
export function typedTerms(terms: Terms): Record<keyof TypedTerms, string> {
  const { rolloverCapMinutes: cap } = terms;
  return {
    fee: amountText(terms.feeCents),
    hours: formatLength(terms.minutes),
    service: terms.service ?? "",
    overageRate: amountText(terms.overageRateCents),
    rolloverMonths: String(terms.rolloverMonths),
    rolloverCap: cap === null ? "" : formatLength(cap),
  };
}

const detailsFields = {
  ...termsFields,
  name: lineField("Name", 80),
  poNumber: optional(lineField("PO number", 100)),
  needsReview: checkboxField,
  chargesCard: checkboxField,
};

/** All that staff set, and can change later. */
export interface RetainerDetails extends Pick<
  Retainer,
  "name" | "poNumber" | "needsReview" | "method"
> {
  terms: Terms;
}

function readDetails(typed: z.infer<z.ZodObject<typeof detailsFields>>): RetainerDetails {
  const { name, poNumber, needsReview, chargesCard } = typed;
  return {
    name,
    poNumber,
    needsReview,
    method: chargesCard ? "stripe" : "invoice",
    terms: readTerms(typed),
  };
}

export const retainerSchema = z.object(detailsFields).transform(readDetails);

export const newRetainerSchema = z
  .object({
    ...detailsFields,
    client: optional(lineField("Client", 254)),
    startsOn: dateField("Start date"),
    renewalDay: optional(integerField("Renewal day", { min: 1, max: 31 })),
  })
  .transform(({ client, startsOn, renewalDay, ...typed }) => ({
    ...readDetails(typed),
    client,
    startsOn,
    renewalDay,
  }));

import { type Principal, SYSTEM } from "~/domain/access/principal";
import type { CodeTerms } from "~/domain/discounts/code";
import { addCode } from "~/domain/discounts/manage.server";

/** SPRING, for 20% off everything, unless `terms` say otherwise. Returns its id. */
export function makeCode(
  terms: Partial<CodeTerms> = {},
  actor: Principal = SYSTEM,
): Promise<string> {
  return addCode(actor, {
    code: "SPRING",
    percent: terms.amountCents ? null : 20,
    amountCents: null,
    services: null,
    startsOn: null,
    endsOn: null,
    maxUses: null,
    maxUsesPerClient: null,
    ...terms,
  });
}

export async function seedCodes(count: number): Promise<void> {
  for (let index = 0; index < count; index += 1) await makeCode({ code: `OFFER${index}` });
}

import { SYSTEM } from "~/domain/access/principal";
import { addDays } from "~/domain/basics/days";
import { retainerTerms, type Terms } from "~/domain/periods/terms";
import { type NewRetainer, startRetainer } from "~/domain/retainers/start.server";
import { businessDate } from "~/domain/settings/books.server";
import { db, type User } from "~/platform/db/client.server";
import { seededId } from "./agency";

type Choices = Partial<Terms & Omit<NewRetainer, "terms">>;

/** Ten hours of any service for $1,200 a month from today, with overage at $180 an hour. Returns its id. */
export async function makeRetainer(
  { clientId }: Pick<User, "clientId">,
  choices: Choices = {},
): Promise<string> {
  const details = {
    actor: SYSTEM,
    client: clientId,
    name: "Monthly Care",
    startsOn: businessDate(),
    renewalDay: null,
    poNumber: null,
    needsReview: false,
    method: "invoice" as const,
    service: null,
    feeCents: 120_000,
    minutes: 600,
    overageRateCents: 18_000,
    rolloverMonths: 0,
    rolloverCapMinutes: null,
    ...choices,
  };
  return (await startRetainer({ ...details, terms: retainerTerms(details) })).retainerId;
}

/** For the first clients of a seeded agency, each ten days into its first period. */
export async function seedRetainers(count: number): Promise<void> {
  const startsOn = addDays(businessDate(), -10);
  for (let index = 0; index < count; index += 1) {
    const client = { clientId: seededId("user", index) };
    const id = await makeRetainer(client, { startsOn, rolloverMonths: 1 });
    // So that its page has an address that is known beforehand.
    if (index === 0)
      await db.retainer.update({ where: { id }, data: { id: seededId("retainer", 0) } });
  }
  // Sending these would keep the server busy while it is measured.
  await db.mail.deleteMany({ where: { status: "queued" } });
}

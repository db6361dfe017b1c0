import { transact } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { DomainError } from "../basics/errors";
import { expireDueLots } from "../ledger/expiry.server";
import { recordOutcomes, recordSomeOutcomes } from "../reports/month-end/time/outcomes.server";
import { completeDueTimers } from "../sessions/auto-complete.server";
import { businessDate } from "../settings/books.server";
import { changeSettings } from "../settings/store.server";

/** Null opens them again. Today stays open, since payments and work go on arriving. */
export async function closeBooksThrough(
  actor: Principal,
  closedThrough: string | null,
): Promise<void> {
  authorize(actor, "site.manage");
  if (closedThrough && closedThrough >= businessDate()) {
    throw new DomainError("The books can be closed only up to yesterday.", {
      field: "closedThrough",
    });
  }
  // What is due by then belongs to the period, whether or not its job has run.
  await completeDueTimers();
  await expireDueLots();
  await recordOutcomes();
  await transact(async (tx) => {
    while (await recordSomeOutcomes(tx));
    await changeSettings(tx, { actor, section: "books", values: { closedThrough } });
  });
}

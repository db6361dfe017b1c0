/** The site's currency, clock, week, order of dates and paper. */
import { z } from "zod";
import { db, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { currencyCode, currencyName } from "../basics/currency";
import { CURRENCIES } from "../basics/currency-list";
import { DomainError } from "../basics/errors";
import { choiceField } from "../basics/fields";
import type { Formats } from "../basics/formats";
import { changeSettings, readSettings, settings } from "../settings/store.server";

export const formatsSchema = z.object({
  // A disabled field sends nothing.
  currency: choiceField(CURRENCIES, "Choose a currency from the list").optional(),
  clock: choiceField(["12", "24"], "Choose a clock from the list"),
  firstWeekday: choiceField(["sunday", "monday", "saturday"], "Choose a day from the list"),
  dateOrder: choiceField(["mdy", "dmy", "ymd"], "Choose an order from the list"),
  paper: choiceField(["letter", "a4"], "Choose a paper size from the list"),
});

export interface FormatsView {
  formats: Formats;
  currencies: { value: string; label: string }[];
  /** Why the currency cannot be changed, or null if it can. */
  currencyLock: string | null;
}

async function currencyLock(reader: Tx): Promise<string | null> {
  const real = await reader.order.findFirst({ where: { isTest: false }, select: { id: true } });
  if (real) return "The currency is fixed, because the site has a real order or invoice.";
  // Its Checkout page could still be paid in the old currency.
  const test = await reader.order.findFirst({ where: { status: "open" }, select: { id: true } });
  return test && "A test order is open. End test mode before you change the currency.";
}

export async function formatsView(actor: Principal): Promise<FormatsView> {
  authorize(actor, "site.manage");
  const { formats } = settings();
  const lock = await currencyLock(db);
  return {
    formats,
    currencies: (lock ? [formats.currency] : CURRENCIES).map((value) => ({
      value,
      label: `${currencyCode(value)} (${currencyName(value)})`,
    })),
    currencyLock: lock,
  };
}

/**
 * A new currency converts nothing. Saved amounts keep their digits, so $150.00 becomes €150.00 or
 * ¥15,000, and changing back loses nothing.
 */
export async function saveFormats(
  actor: Principal,
  form: z.infer<typeof formatsSchema>,
): Promise<{ hasNewCurrency: boolean }> {
  authorize(actor, "site.manage");
  return transact(async (tx) => {
    const before = await readSettings(tx, "formats");
    const currency = form.currency ?? before.currency;
    const hasNewCurrency = currency !== before.currency;
    const lock = hasNewCurrency && (await currencyLock(tx));
    if (lock) throw new DomainError(lock, { field: "currency" });
    await changeSettings(tx, { actor, section: "formats", values: { ...form, currency } });
    return { hasNewCurrency };
  });
}

/** What the agency's books call the account, the item and the taxes of a sale. */
import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { type Formats, siteCurrency, siteFormats } from "../../basics/formats";
import { settings } from "../../settings/store.server";
import { rateLabel } from "../../tax/compute";
import { UNTAXED } from "./entry";

export type Product = "xero" | "quickBooks";

export type TaxNames = Record<"label" | Product, string>;

export interface AccountingNames {
  accountCode: string;
  item: string;
  dateOrder: Formats["dateOrder"];
  taxNames: TaxNames[];
  /** The US edition of QuickBooks has none in its layout. */
  hasTaxCodes: boolean;
}

const MAX_TAXES = 150;
/** An edited rate lives on in the documents that had it. This many are searched for such. */
const DOCUMENTS_SEARCHED = 5000;

/** The names in a new organisation of the currency's country. */
const USUAL_NAMES: Record<string, { none: Record<Product, string>; rate?: TaxNames }> = {
  usd: { none: { xero: "Tax Exempt", quickBooks: "NON" } },
  gbp: {
    none: { xero: "No VAT", quickBooks: "No VAT" },
    rate: { label: "VAT 20%", xero: "20% (VAT on Income)", quickBooks: "20.0% S" },
  },
  aud: {
    none: { xero: "GST Free Income", quickBooks: "GST free" },
    rate: { label: "GST 10%", xero: "GST on Income", quickBooks: "GST" },
  },
};

function usualNames(label: string): TaxNames {
  const usual = USUAL_NAMES[siteCurrency()];
  if (usual?.rate?.label === label) return usual.rate;
  const none = usual?.none ?? { xero: "Tax Exempt", quickBooks: "Exempt" };
  const isUntaxed = Object.values(UNTAXED).includes(label);
  return { label, ...(isUntaxed ? none : { xero: label, quickBooks: label }) };
}

/** A site that has never had a rate, nor an exempt client, has only lines with no tax. */
async function taxLabels(): Promise<string[]> {
  const rates = await db.taxRate.findMany({ orderBy: { id: "desc" }, take: MAX_TAXES });
  const printed = await db.$queryRaw<{ label: string | null; treatment: string }[]>`
    SELECT DISTINCT line.value ->> 'tax' AS "label", recent."taxes" ->> 'treatment' AS "treatment"
    FROM (SELECT "lines", "taxes" FROM "BillingDocument" ORDER BY rowid DESC LIMIT ${DOCUMENTS_SEARCHED}) AS recent,
      json_each(recent."lines") AS line
    WHERE recent."taxes" IS NOT NULL`;
  const reasons = (["exempt", "reverse_charge"] as const).filter(
    (reason) => rates.length > 0 || printed.some(({ treatment }) => treatment === reason),
  );
  const labels = new Set([
    UNTAXED.taxed,
    ...reasons.map((reason) => UNTAXED[reason]),
    ...rates.map(rateLabel),
    ...printed.flatMap(({ label }) => label ?? []),
    ...settings().accounting.taxNames.map(({ label }) => label),
  ]);
  return [...labels].slice(0, MAX_TAXES);
}

export async function accountingNames(actor: Principal): Promise<AccountingNames> {
  authorize(actor, "reports.read");
  const saved = settings().accounting;
  const isInDollars = siteCurrency() === "usd";
  const taxNames = (await taxLabels()).map((label) => {
    const usual = usualNames(label);
    const own = saved.taxNames.find((names) => names.label === label);
    return {
      label,
      xero: own?.xero ?? usual.xero,
      quickBooks: own?.quickBooks ?? usual.quickBooks,
    };
  });
  return {
    accountCode: saved.accountCode ?? (isInDollars ? "400" : "200"),
    item: saved.item ?? "Services",
    dateOrder: saved.dateOrder ?? siteFormats().dateOrder,
    taxNames,
    hasTaxCodes: !isInDollars || (await db.taxRate.count()) > 0,
  };
}

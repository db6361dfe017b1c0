/** An order's amounts, split by how they are taxed. */
import type { TaxTreatment } from "~/platform/db/client.server";
import { groupsOf } from "../../../basics/batches";
import { sum } from "../../../basics/numbers";
import type { Shares } from "../../../orders/shares";
import { taxLabel } from "../../../tax/compute";
import type { OrderHistory } from "../money/history";

export interface Named {
  /** The same for all that was sold under one name and percentage. */
  key: string;
  label: string;
}

/** A rate as it was when the order was placed, or a reason why there is none. */
export interface Category extends Named {
  /** One or two for a rate, and otherwise none. */
  parts: Named[];
}

const WITHOUT_TAX: Record<TaxTreatment, Category> = {
  exempt: { key: "exempt", label: "Exempt", parts: [] },
  reverse_charge: { key: "reverse-charge", label: "Reverse charge", parts: [] },
  taxed: { key: "untaxed", label: "No tax rate", parts: [] },
};

/** Money that is in revenue, but pays for nothing that was sold. */
export const NO_SALE: Category = { key: "no-sale", label: "Overpaid or unmatched", parts: [] };

/** In the order in which they follow the rates. */
export const APART = [...Object.values(WITHOUT_TAX), NO_SALE];

export interface Split {
  /** For each of the order's categories. */
  net: number[];
  /** For each part of the order's tax. */
  tax: number[];
}

export interface CategoryShare {
  category: Category;
  netCents: number;
  /** For each of the category's parts. */
  partCents: number[];
}

export interface Layout {
  split: (shares: Shares) => Split;
  /** Leaves out the categories in which nothing moves. */
  shares: (split: Split) => CategoryShare[];
}

/** An order's categories are its rates, then the one of its other lines, and last `NO_SALE`. */
export function layoutOf({ lines, taxes }: OrderHistory): Layout {
  const parts = (taxes?.parts ?? []).map((part, index) => ({ ...part, index }));
  const byRate = groupsOf(parts, ({ rateId }): string | null => rateId);
  const rateIds = [...byRate.keys()];
  const rates = [...byRate.values()];
  const categories = [
    ...rates.map((own): Category => {
      const named = own.map((part) => ({
        key: `${part.name}@${part.rate}`,
        label: taxLabel(part),
      }));
      const joined = (field: keyof Named): string => named.map((part) => part[field]).join(" + ");
      return { key: joined("key"), label: joined("label"), parts: named };
    }),
    WITHOUT_TAX[taxes?.treatment ?? "taxed"],
    NO_SALE,
  ];
  const places = lines.map(({ taxRateId }) =>
    byRate.has(taxRateId) ? rateIds.indexOf(taxRateId) : rates.length,
  );

  return {
    split: ({ lineCents, taxPartCents }) => ({
      net: categories.map((_, place) =>
        sum(lineCents.filter((_cents, line) => places[line] === place)),
      ),
      tax: taxPartCents,
    }),
    shares: ({ net, tax }) =>
      categories
        .map((category, place) => ({
          category,
          netCents: net[place] ?? 0,
          partCents: rates[place]?.map(({ index }) => tax[index] ?? 0) ?? [],
        }))
        .filter(({ netCents, partCents }) => netCents !== 0 || partCents.some(Boolean)),
  };
}

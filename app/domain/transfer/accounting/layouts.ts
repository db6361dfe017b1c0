/** The columns and limits of each product's import. */
import type { CsvCell } from "~/platform/csv.server";
import { amountNumber, currencyCode } from "../../basics/currency";
import type { AccountingFile } from "./catalog";
import { type Entry, type EntryRow, rowsOf } from "./entry";
import type { AccountingNames, Product } from "./names.server";

type Columns = Record<string, (entry: Entry, row: EntryRow) => CsvCell>;

export interface Layout {
  columns: Columns;
  /** None for an entry that belongs in another file. */
  rowsOf: (entry: Entry) => EntryRow[];
  /** What one file may hold, besides its header. */
  maxEntries: number;
  maxRows: number;
}

const MAX_DESCRIPTION = 4000;

function cut(text: string, length: number): string {
  return [...text].slice(0, length).join("");
}

function writeDate(date: string, { dateOrder }: AccountingNames): string {
  const [year, month, day] = date.split("-");
  return { mdy: `${month}/${day}/${year}`, dmy: `${day}/${month}/${year}`, ymd: date }[dateOrder];
}

function taxName(product: Product, { taxNames }: AccountingNames, { tax }: EntryRow): string {
  return taxNames.find(({ label }) => label === tax)?.[product] ?? tax;
}

/** Xero makes a credit note of a document whose total is negative. */
function xero(names: AccountingNames): Layout {
  const signed = ({ isCredit, currency }: Entry, cents: number): number =>
    amountNumber(isCredit ? 0 - cents : cents, currency);
  return {
    maxEntries: 500,
    maxRows: 500,
    rowsOf: (entry) => rowsOf(entry, { keepsDiscounts: !entry.isCredit }),
    columns: {
      "*ContactName": ({ customer }) => cut(customer, 255),
      EmailAddress: ({ email }) => email,
      "*InvoiceNumber": ({ number }) => number,
      Reference: ({ reference }) => reference,
      "*InvoiceDate": ({ date }) => writeDate(date, names),
      "*DueDate": ({ dueOn }) => writeDate(dueOn, names),
      "*Description": (_entry, { description }) => cut(description, MAX_DESCRIPTION),
      "*Quantity": (_entry, { quantity }) => quantity,
      "*UnitAmount": (entry, { unitCents }) => signed(entry, unitCents),
      "*AccountCode": () => names.accountCode,
      "*TaxType": (_entry, row) => taxName("xero", names, row),
      TaxAmount: (entry, { taxCents }) => signed(entry, taxCents),
      Currency: ({ currency }) => currencyCode(currency),
    },
  };
}

/** QuickBooks imports nothing negative: no credit memo among invoices, and no line of discount. */
function quickBooks(names: AccountingNames, holdsCredits: boolean): Layout {
  const document = holdsCredits ? "CreditMemo" : "Invoice";
  const taxColumns: Columns = {
    "*ItemTaxCode": (_entry, row) => taxName("quickBooks", names, row),
    ItemTaxAmount: ({ currency }, { taxCents }) => amountNumber(taxCents, currency),
    Currency: ({ currency }) => currencyCode(currency),
  };
  return {
    maxEntries: 100,
    maxRows: 999,
    rowsOf: (entry) =>
      entry.isCredit === holdsCredits ? rowsOf(entry, { keepsDiscounts: false }) : [],
    columns: {
      [`*${document}No`]: ({ number }) => number,
      // A colon would make it a sub-customer.
      "*Customer": ({ customer }) => cut(customer.replaceAll(":", " -"), 100),
      [`*${document}Date`]: ({ date }: Entry) => writeDate(date, names),
      ...(!holdsCredits && {
        "*DueDate": ({ dueOn }: Entry) => writeDate(dueOn, names),
        Terms: () => null,
      }),
      Location: () => null,
      Memo: ({ reference }) => reference,
      "Item(Product/Service)": () => names.item,
      ItemDescription: (_entry, { description }) => cut(description, MAX_DESCRIPTION),
      ItemQuantity: (_entry, { quantity }) => quantity,
      ItemRate: ({ currency }, { unitCents }) => amountNumber(unitCents, currency),
      "*ItemAmount": ({ currency }, { netCents }) => amountNumber(netCents, currency),
      ...(names.hasTaxCodes && taxColumns),
      "Service Date": () => null,
    },
  };
}

export function layoutOf(file: AccountingFile, names: AccountingNames): Layout {
  return file === "xero" ? xero(names) : quickBooks(names, file === "quickbooks-credits");
}

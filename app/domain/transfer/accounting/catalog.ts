/** The files for accounting programs, in the order in which they are offered. */
export const ACCOUNTING_FILES = [
  {
    name: "xero",
    label: "Xero",
    holds: "Invoices, card purchases and credit notes. Import the prices as tax exclusive.",
  },
  {
    name: "quickbooks",
    label: "QuickBooks invoices",
    holds: "Invoices and card purchases, for QuickBooks Online.",
  },
  {
    name: "quickbooks-credits",
    label: "QuickBooks credit memos",
    holds: "Credit notes, to enter apart: the import of invoices takes none.",
  },
] as const;

export type AccountingFile = (typeof ACCOUNTING_FILES)[number]["name"];

export function isAccountingFile(name: string | undefined): boolean {
  return ACCOUNTING_FILES.some((file) => file.name === name);
}

export const ACCOUNTING_NAMES_PATH = "/admin/reports/accounting";

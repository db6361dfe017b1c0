/** The columns that say which record a row is about. */
import { db } from "~/platform/db/client.server";
import { groupsOf } from "../../../basics/batches";
import { documentNumber, NUMBER_COLUMNS, type Party } from "../../../documents/document";
import { adminOrderPath } from "../../../orders/paths";
import { businessDate } from "../../../settings/books.server";
import { withClientNames } from "../client-names.server";
import type { Target } from "../report";
import type { ReportColumn } from "../table.server";
import { type Entry, KIND_NAMES } from "./kinds";

type Keys = Omit<Entry, "kind">;

export interface Documented {
  clientName: string;
  number: string | null;
  taxId: string | null;
}

/** A row without a document of its own names the invoice, or else the receipt, that its order then had. */
export async function withDocuments<Row extends Keys>(rows: Row[]): Promise<(Row & Documented)[]> {
  const documents = await db.billingDocument.findMany({
    where: { orderId: { in: rows.flatMap(({ orderId }) => orderId ?? []) } },
    select: { ...NUMBER_COLUMNS, id: true, orderId: true, kind: true, issuedAt: true, buyer: true },
    orderBy: [{ issuedAt: "asc" }, { id: "asc" }],
  });
  const byOrder = groupsOf(documents, ({ orderId }): string | null => orderId);
  return (await withClientNames(rows)).map((row) => {
    const own = (row.clientId && byOrder.get(row.orderId)) || [];
    const document =
      own.find(({ id }) => id === row.documentId) ??
      own.find(({ kind, issuedAt }) => kind === "invoice" && issuedAt.getTime() <= row.at) ??
      own[0];
    if (!document) return { ...row, number: null, taxId: null };
    return { ...row, number: documentNumber(document), taxId: (document.buyer as Party).taxId };
  });
}

export const DATE: ReportColumn<Keys> = {
  header: "Date",
  unit: "date",
  value: ({ at }) => businessDate(new Date(at)),
};

export const TYPE: ReportColumn<Entry> = {
  header: "Type",
  unit: "text",
  value: ({ kind }) => KIND_NAMES[kind],
};

export const CLIENT: ReportColumn<unknown, { clientName: string }> = {
  header: "Client",
  unit: "text",
  value: ({ clientName }) => clientName,
};

export const DOCUMENT: ReportColumn<Keys, Keys & Documented> = {
  header: "Document",
  unit: "text",
  value: ({ clientId, number }) => (clientId ? number : "Matches no order"),
  link: ({ orderId }) => adminOrderPath(orderId),
};

export const ORDER_ID: ReportColumn<Keys> = {
  header: "Order ID",
  unit: "text",
  value: ({ orderId }) => orderId,
  only: "csv",
};

/** A column of money with a total. `rows` gives the rows behind a cell, or behind the total. */
export function amounts<Row>(
  header: string,
  centsOf: (row: Row) => number,
  rows?: (row?: Row) => Target,
): ReportColumn<Row> {
  return {
    ...{ header, unit: "cents", value: centsOf, adds: centsOf },
    link: (row) => (centsOf(row) === 0 ? undefined : rows?.(row)),
    totalLink: rows?.(),
  };
}

/** For a column that says nothing in most reports. The file keeps it, so that its layout never changes. */
export function shownIf<Found, Row>(
  isShown: boolean,
  column: ReportColumn<Found, Row>,
): ReportColumn<Found, Row> {
  return isShown ? column : { ...column, only: "csv" };
}

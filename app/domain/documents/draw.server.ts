import { type Paragraph, Sheet, type SheetColumn } from "~/platform/pdf/sheet.server";
import { currencyCode } from "../basics/currency";
import { dateAt } from "../basics/days";
import { formatDate, formatMoney } from "../basics/format";
import { siteFormats } from "../basics/formats";
import { sum } from "../basics/numbers";
import { printLook, sheetLook } from "../brand/print.server";
import {
  type AmountRow,
  balanceRow,
  type PrintedAccount,
  quoteNotes,
  taxNotes,
  taxRows,
} from "./amounts";
import { DOCUMENT_NAMES, type Printable } from "./document";
import { drawLines, drawTimesheet } from "./draw-tables.server";
import { drawLetterhead } from "./letterhead.server";

export interface PdfFile {
  fileName: string;
  bytes: Buffer;
}

/** What is printed beside the frozen content, since it can change after the day of issue. */
interface Standing {
  title: string;
  /** Under the title, such as a warning. */
  remarks: string[];
  /** An invoice's payments and credits so far. */
  account: PrintedAccount | null;
  /** How it was paid, or how to pay. */
  closing: Paragraph[];
}

const AMOUNT_COLUMNS: SheetColumn[] = [
  { share: 190 },
  { share: 170 },
  { share: 120, align: "right" },
];
const AMOUNT_HEIGHT = 18;

/** A calendar day, as this document writes it. */
export function dayIn(content: Printable, date: string | Date): string {
  return formatDate(
    typeof date === "string" ? date : dateAt(date, content.timeZone),
    content.formats,
  );
}

function detailsOf(content: Printable): string[] {
  const { kind, issuedAt, dueOn, poNumber, taxes, details } = content;
  const earlier = details?.refersTo;
  const lines = [
    `Issued ${dayIn(content, issuedAt)}`,
    dueOn && `${kind === "quote" ? "Valid until" : "Due"} ${dayIn(content, dueOn)}`,
    earlier &&
      `For ${DOCUMENT_NAMES[earlier.kind].toLowerCase()} ${earlier.number} of ${dayIn(content, earlier.issuedOn)}`,
    kind === "receipt" && taxes && !earlier && "This receipt is also your tax invoice.",
    details?.cause && `Reason: ${details.cause}`,
    poNumber && `PO number: ${poNumber}`,
    ...quoteNotes(content),
  ];
  return lines.filter((line) => typeof line === "string");
}

/** The rows under the lines. The last is what the document comes to. */
function amountsOf(content: Printable, account: PrintedAccount | null): AmountRow[] {
  const { kind, totalCents, details } = content;
  const rows = taxRows(content);
  if (account) return [...rows, ["Total", totalCents], ...account.rows, balanceRow(account)];
  if (kind === "invoice" || kind === "quote") return [...rows, ["Total", totalCents]];
  if (kind !== "receipt")
    return [...rows, [kind === "credit_note" ? "Total credited" : "Total reversed", totalCents]];

  const paidCents = details?.payments
    ? sum(details.payments.map(({ amountCents }) => amountCents))
    : totalCents;
  if (paidCents !== totalCents) rows.push(["Total", totalCents]);
  if (paidCents !== totalCents && details?.creditedCents)
    rows.push(["Credited", -details.creditedCents]);
  return [...rows, ["Total paid", paidCents]];
}

function drawAmounts(sheet: Sheet, rows: AmountRow[], currency: string): void {
  sheet.keepRoom(Math.min(rows.length, 12) * AMOUNT_HEIGHT + 24);
  rows.forEach(([label, cents], index) => {
    const amount = formatMoney(cents, currency);
    if (index < rows.length - 1) {
      const style = label === "Total" ? "strong" : "body";
      sheet.row(AMOUNT_COLUMNS, [[], [[style, label]], [[style, amount]]]);
      sheet.gap(4);
    } else {
      const cells: Paragraph[][] = [
        [],
        [["totalLabel", `${label} (${currencyCode(currency)})`]],
        [["total", amount]],
      ];
      sheet.gap(3);
      sheet.panel(AMOUNT_COLUMNS, cells, { fill: "ink", padding: 9, fromColumn: 1 });
    }
  });
  sheet.gap(22);
}

function drawNotes(sheet: Sheet, content: Printable): void {
  const [why, ...taxIds] = taxNotes(content);
  const blocks: Paragraph[][] = [
    why ? [["strong", why], ...taxIds.map((id): Paragraph => ["body", id])] : [],
    content.note
      ? [
          ["small", "Note"],
          ["body", content.note],
        ]
      : [],
  ];
  for (const block of blocks.filter(({ length }) => length > 0)) {
    sheet.text(...block);
    sheet.gap(16);
  }
}

/** Every invoice, receipt, credit note and quote is drawn here. */
export async function drawDocument(
  content: Printable,
  { title, remarks, account, closing }: Standing,
): Promise<Buffer> {
  const { seller, buyer, issuedAt, currency, timesheet, formats = siteFormats() } = content;
  const { look = printLook() } = content;
  const sheet = await Sheet.open({
    title,
    author: seller.name,
    date: issuedAt,
    paper: formats.paper,
    look: await sheetLook(look),
  });
  drawLetterhead(sheet, {
    title,
    details: [...detailsOf(content), ...remarks],
    seller,
    buyer,
    buyerLabel: content.kind === "quote" ? "Prepared for" : "Billed to",
  });
  await drawLines(sheet, content);
  drawAmounts(sheet, amountsOf(content, account), currency);
  drawNotes(sheet, content);
  if (closing.length > 0) sheet.panel([{ share: 1 }], [closing], { fill: "paper", padding: 12 });
  if (timesheet) await drawTimesheet(sheet, timesheet, (date) => dayIn(content, date));
  return sheet.finish();
}

import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { type Paragraph, Sheet } from "~/platform/pdf/sheet.server";
import { can } from "../access/permissions";
import { readClient } from "../accounts/clients.server";
import { NO_BILLING_DETAILS } from "../accounts/profile.server";
import { formatHours, formatInstant } from "../basics/format";
import { siteFormats } from "../basics/formats";
import { printLook, sheetLook } from "../brand/print.server";
import { serviceName } from "../catalog/store.server";
import type { Party } from "../documents/document";
import { buyer, seller } from "../documents/issue.server";
import { drawLetterhead } from "../documents/letterhead.server";
import { statementBatches, type StatementQuery } from "./lines.server";
import {
  accountName,
  type AccountSummary,
  describeWork,
  formatChange,
  type StatementLine,
  SUMMARY_FIGURES,
} from "./statement";
import { statementSummary } from "./summary.server";

const TITLE = "Statement of Hours";

function drawSummary(sheet: Sheet, accounts: AccountSummary[]): void {
  const addRow = sheet.table([
    { header: "Service", share: 2.4 },
    ...SUMMARY_FIGURES.map(([header]) => ({ header, share: 1, align: "right" as const })),
  ]);
  for (const account of accounts) {
    const figures = SUMMARY_FIGURES.map(([, figure]): Paragraph[] => [
      [figure === "closing" ? "strong" : "body", formatHours(account[figure])],
    ]);
    addRow([[["strong", accountName(account, serviceName)]], ...figures]);
  }
  sheet.text(["small", "A balance is all unused time, including time reserved for sessions."]);
  sheet.gap(22);
}

function lineCells(line: StatementLine, timeZone: string): Paragraph[][] {
  return [
    [["body", formatInstant(line.at, timeZone, "date")]],
    [
      ["body", accountName(line, serviceName)],
      ["quiet", line.lotLabel],
    ],
    [
      ["body", line.detail],
      ["quiet", describeWork(line)],
      ["quiet", line.person && `For ${line.person}`],
      ["quiet", line.workNote],
    ],
    [["body", formatChange(line.minutes)]],
    [["strong", formatHours(line.balance)]],
  ];
}

async function addressee({ actor, clientId }: StatementQuery): Promise<Party> {
  const client = await readClient(db, clientId);
  return buyer(can(actor, "billing.edit") ? client : { ...client, ...NO_BILLING_DETAILS });
}

export async function* statementPdf(query: StatementQuery): AsyncGenerator<Buffer> {
  const { label, timeZone } = query.period;
  const filter = query.service ? [`${serviceName(query.service)} only`] : [];
  const accounts = await statementSummary(query);
  const sheet = await Sheet.open({
    title: TITLE,
    author: seller().name,
    date: now(),
    paper: siteFormats().paper,
    look: await sheetLook(printLook()),
  });
  drawLetterhead(sheet, {
    title: TITLE,
    details: [label, ...filter, `Prepared ${formatInstant(now(), timeZone)}`],
    seller: seller(),
    buyer: await addressee(query),
    buyerLabel: "For",
  });
  if (accounts.length > 0) drawSummary(sheet, accounts);

  const addRow = sheet.table([
    { header: "Date", share: 68 },
    { header: "Service", share: 108 },
    { header: "What happened", share: 170 },
    { header: "Time", share: 55, align: "right" },
    { header: "Balance", share: 55, align: "right" },
  ]);
  let isEmpty = true;
  for await (const lines of statementBatches(query)) {
    for (const line of lines) addRow(lineCells(line, timeZone));
    isEmpty = false;
    yield sheet.drain();
  }
  if (isEmpty) sheet.text(["quiet", "No activity in this period."]);
  yield await sheet.finish();
}

import { type ClientRole, db } from "~/platform/db/client.server";
import { isMailConfigured } from "~/platform/smtp.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { formatHours, fullName } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { type Paged, paginate } from "../../basics/paging";
import { balanceKey, type OpeningBalance } from "./balance.server";
import type { Layout } from "./layout";
import { accountNames } from "./names";
import { faultyRows, hasCompanies, planImport, type PlannedRow, totalMinutes } from "./plan.server";
import type { ClientFile } from "./read-file.server";
import { columnTitle } from "./remarks.server";
import type { SheetColumn } from "./sheet.server";

export interface PreviewRow extends Pick<PlannedRow, "problems" | "notes" | "outcome" | "balance"> {
  /** The row's number in the spreadsheet. */
  id: number;
  email: string;
  name: string;
  company: string | null;
  phone: string | null;
  isNewClient: boolean;
  /** Whether its address is one that an account has given up. */
  isLeftOut: boolean;
  /** For a new person who is not a client of their own, such as "Manager of Example Co". */
  place: string | null;
}

/** How the file was read, which the admin can change. */
export interface LayoutPreview extends Pick<Layout, "headerRow" | "dateOrder"> {
  question: string | null;
  sheetNames: string[];
  sheetIndex: number;
  /** Those that hold anything or have a meaning. */
  columns: (Omit<SheetColumn, "heading"> & { index: number; title: string })[];
}

export interface Preview {
  layout: LayoutPreview;
  rowCount: number;
  faultyCount: number;
  notedCount: number;
  newClients: number;
  /** Null if every new person is a client of their own. */
  newCompanies: number | null;
  /** Null if the file names no company to group people by. */
  groupsByCompany: boolean | null;
  newBalances: number;
  minutes: number;
  remarks: string[];
  /** The rows with problems if there are any; otherwise all, those with notes first. */
  list: Paged<PreviewRow>;
}

function reclaimNote(): string {
  const link = isMailConfigured()
    ? "a link mailed to set one"
    : "you will need to issue a set-password link";
  return `This account is not verified. Its password will be cleared, and ${link}`;
}

function earlierImportNotes(
  { account, earlier: all }: PlannedRow,
  balance: OpeningBalance,
): string[] {
  const key = account && balanceKey(account.id, balance);
  const earlier = all.filter(({ service }) => service === balance.service);
  if (earlier.some((lot) => lot.importKey === key && lot.minutes === balance.minutes)) return [];
  const hours = formatHours(sum(earlier.map(({ minutes }) => minutes)));
  return [`The earlier import of ${hours} stands. Adjust it under Purchased Hours`];
}

function balanceNotes(planned: PlannedRow): string[] {
  const { account, balance, outcome } = planned;
  if (outcome === "expired") return ["These hours have expired, so no balance is opened"];
  if (!balance) return [];
  if (outcome === "imported") return earlierImportNotes(planned, balance);
  return outcome === "added" && account && !account.isVerified ? [reclaimNote()] : [];
}

function newClientNotes({ person, place, problems }: PlannedRow): string[] {
  if (!person || !place || problems.length > 0) return [];
  return [
    ...(person.firstName && person.lastName ? [] : ["The file gives no full name"]),
    ...(person.isDisabled ? ["The account will be disabled, and gets no invitation"] : []),
  ];
}

function notesOn(planned: PlannedRow): string[] {
  return [...planned.notes, ...newClientNotes(planned), ...balanceNotes(planned)];
}

const ROLE_PHRASES: Record<ClientRole, string> = {
  manager: "Manager of",
  member: "Member of",
  billing: "Billing contact of",
};

function describePlace({ place }: PlannedRow): string | null {
  if (!place || (place.isFounder && !place.client.name)) return null;
  const { name, existingId } = place.client;
  return `${ROLE_PHRASES[place.role]} ${name ?? "a shared client"}${existingId ? ", which is already here" : ""}`;
}

function previewRow(planned: PlannedRow): PreviewRow {
  const { row, person, account, balance, outcome, problems } = planned;
  const isLeftOut = person !== null && !account && !planned.place;
  return {
    id: row,
    email: person?.email ?? planned.typedEmail,
    name: person ? fullName(accountNames(person)) : "",
    company: person?.company ?? null,
    phone: person?.phone ?? null,
    isNewClient: !account && !isLeftOut,
    isLeftOut,
    place: describePlace(planned),
    balance,
    outcome,
    problems,
    notes: notesOn(planned),
  };
}

function previewLayout(file: ClientFile): LayoutPreview {
  const { spreadsheet, sheetIndex, layout, columns, question } = file;
  return {
    question,
    sheetNames: spreadsheet.sheets.map(({ name }) => name),
    sheetIndex,
    headerRow: layout.headerRow,
    dateOrder: layout.dateOrder,
    columns: columns.flatMap(({ example, meaning }, index) =>
      example || meaning ? [{ index, title: columnTitle(columns, index), example, meaning }] : [],
    ),
  };
}

export async function previewImport(
  actor: Principal,
  file: ClientFile,
  page = 1,
): Promise<Preview> {
  authorize(actor, "data.transfer");
  const plan = await planImport(db, file);
  const faulty = faultyRows(plan);
  const noted = plan.rows.filter((row) => notesOn(row).length > 0);
  const listed = faulty.length > 0 ? faulty : [...new Set([...noted, ...plan.rows])];
  return {
    layout: previewLayout(file),
    rowCount: plan.rows.length,
    faultyCount: faulty.length,
    notedCount: noted.length,
    newClients: plan.newPeople.length,
    newCompanies: hasCompanies(plan) ? plan.newCompanies : null,
    groupsByCompany: [...file.people.values()].some(
      ({ company, clientName }) => company && !clientName,
    )
      ? file.groupsByCompany
      : null,
    newBalances: plan.newBalances.length,
    minutes: totalMinutes(plan),
    remarks: file.remarks,
    list: await paginate(page, listed.length, async ({ skip, take }) =>
      listed.slice(skip, skip + take).map(previewRow),
    ),
  };
}

import { db } from "~/platform/db/client.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { CLIENT_COLUMNS, labelClient } from "../../accounts/client-label";
import { formatCount, fullName } from "../../basics/format";
import { sum } from "../../basics/numbers";
import { type Paged, paginate } from "../../basics/paging";
import { shortened } from "../import/findings";
import { listRemark } from "../import/remarks.server";
import type { MatchedHistory } from "./drafts.server";
import { listAllStaff } from "./matching.server";
import { type NewEntry, planHistory } from "./plan.server";

export interface PreviewEntry {
  /** The row's number in the spreadsheet. */
  id: number;
  date: string;
  staff: string | null;
  client: string;
  project: string;
  service: string;
  note: string;
  minutes: number;
}

export interface HistoryPreview {
  step: "preview";
  minutes: number;
  /** The first and last day of the new rows. */
  period: [string, string] | null;
  alreadyHere: number;
  unmatched: number;
  remarks: string[];
  added: Paged<PreviewEntry>;
  problems: Paged<{ id: number; problem: string }>;
}

async function named(entries: NewEntry[]): Promise<PreviewEntry[]> {
  const where = { id: { in: entries.map(({ clientId }) => clientId) } };
  const clients = (await db.client.findMany({ where, ...CLIENT_COLUMNS })).map(labelClient);
  const staff = await listAllStaff();
  return entries.map(({ date, clientId, staffId, service, entry }) => {
    const worker = staff.find(({ id }) => id === staffId);
    return {
      id: entry.row,
      date,
      staff: worker ? fullName(worker) : null,
      client: clients.find(({ id }) => id === clientId)?.name ?? "",
      project: entry.project,
      service,
      note: shortened(entry.note ?? ""),
      minutes: entry.minutes,
    };
  });
}

export async function previewHistory(
  actor: Principal,
  file: MatchedHistory,
  pages = { added: 1, problems: 1 },
): Promise<HistoryPreview> {
  authorize(actor, "data.transfer");
  const { added, alreadyHere, unmatched, problems } = await planHistory(file);
  const [first, last] = [added[0], added.at(-1)];
  const lacking = [...unmatched].map(([name, rows]) => `${name} (${formatCount(rows, "row")})`);
  return {
    step: "preview",
    minutes: sum(added.map(({ entry }) => entry.minutes)),
    period: first && last ? [first.date, last.date] : null,
    alreadyHere,
    unmatched: sum([...unmatched.values()]),
    remarks: [...listRemark("Left out, with no match", lacking), ...file.remarks],
    added: await paginate(pages.added, added.length, ({ skip, take }) =>
      named(added.slice(skip, skip + take)),
    ),
    problems: await paginate(pages.problems, problems.length, async ({ skip, take }) =>
      problems.slice(skip, skip + take).map(({ row, problem }) => ({ id: row, problem })),
    ),
  };
}

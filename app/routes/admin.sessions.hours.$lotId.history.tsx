import { json } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import { shownLot } from "~/domain/reports/hours/admin-list.server";
import { type HistoryEntry, lotHistory } from "~/domain/reports/hours/history.server";
import { describeLot } from "~/ui/admin/hours/lot-card";
import { Dialog } from "~/ui/kit/dialog";
import { type Column, PagedTable, TwoLines } from "~/ui/kit/table";
import { Time } from "~/ui/kit/time";
import { guard } from "~/web/request/gate.server";
import { listPath } from "~/web/shared/session-management";
import { pageParam } from "~/web/shared/urls";

/** The list behind the dialog already has `page`. */
const PAGE_NAME = "entries";

export const loader = guard("staff:hours.read", async ({ actor, param, url }) => {
  const lot = await shownLot(actor, param("lotId"));
  return json({ lot, history: await lotHistory(actor, lot.id, pageParam(url, PAGE_NAME)) });
});

function signed(minutes: number): string {
  if (minutes === 0) return "–";
  return `${minutes > 0 ? "+" : "−"}${Math.abs(minutes)}`;
}

const COLUMNS: Column<HistoryEntry>[] = [
  { header: "Entry", cell: (entry) => <TwoLines main={entry.reason} note={entry.note} /> },
  {
    header: "When and who",
    cell: (entry) => (
      <>
        <div className="@2xl:whitespace-nowrap">
          <Time at={entry.createdAt} />
        </div>
        <div className="text-muted">{entry.actorLabel}</div>
      </>
    ),
  },
  { header: "Total", kind: "number", cell: (entry) => signed(entry.totalDelta) },
  { header: "Used", kind: "number", cell: (entry) => signed(entry.usedDelta) },
  { header: "Reserved", kind: "number", cell: (entry) => signed(entry.reservedDelta) },
];

export default function HoursHistory(): ReactNode {
  const { lot, history } = useLoaderData<typeof loader>();
  const closeTo = listPath(useLocation(), "hours");
  return (
    <Dialog title="History" description={describeLot(lot)} size="lg" closeTo={closeTo}>
      <p className="mb-4 text-sm">
        These entries add up to {formatCount(lot.totalMinutes, "minute")} in total,{" "}
        {lot.usedMinutes} used and {lot.reservedMinutes} reserved.
      </p>
      <PagedTable
        caption="Ledger entries, in minutes"
        columns={COLUMNS}
        list={history}
        pageName={PAGE_NAME}
      />
    </Dialog>
  );
}

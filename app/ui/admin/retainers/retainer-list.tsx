import { Link, useLocation } from "@remix-run/react";
import { Banknote, Clock, Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { ListedRetainer, RetainerTotals } from "~/domain/retainers/admin-list.server";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { retainerPath } from "~/domain/retainers/standing";
import { useStaffCan } from "../../hooks/use-can";
import { ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { EmptyState } from "../../kit/empty-state";
import { Notice } from "../../kit/notice";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { UseMeter } from "../../retainers/period-use";
import { describeCourse, RetainerBadge } from "../../retainers/retainer-badge";

export function RetainerTiles({ totals }: { totals: RetainerTotals }): ReactNode {
  const { running, recurringCents, comingCents, minutes, drafts } = totals;
  return (
    <>
      {drafts > 0 && (
        <Notice
          tone="yellow"
          action={
            <ButtonLink to="/admin/payments?status=draft" size="sm" variant="secondary">
              Review
            </ButtonLink>
          }
        >
          {drafts === 1 ? "One renewal is a draft" : `${drafts} renewals are drafts`}, and not
          billed until you issue {drafts === 1 ? "it" : "them"}.
        </Notice>
      )}
      <StatGrid columns={3}>
        <StatTile
          label="Monthly Recurring Revenue"
          value={formatMoney(recurringCents)}
          note={
            comingCents === recurringCents
              ? "Fees before tax, without overage"
              : `${formatMoney(comingCents)} after the next renewals`
          }
          icon={Banknote}
        />
        <StatTile
          label="Running"
          value={running.toLocaleString("en-US")}
          note="With a period open today"
          icon={Repeat}
        />
        <StatTile
          label="Hours Promised"
          value={formatHours(minutes)}
          note="Each month"
          icon={Clock}
        />
      </StatGrid>
    </>
  );
}

const COLUMNS: Column<ListedRetainer>[] = [
  {
    header: "Retainer",
    cell: ({ id, name, client }) => (
      <TwoLines
        main={
          <Link to={retainerPath(id)} className="link font-semibold">
            {name}
          </Link>
        }
        note={client.name}
      />
    ),
  },
  { header: "This Period", cell: (retainer) => <UseMeter retainer={retainer} /> },
  {
    header: "Status",
    cell: (retainer) => (
      <TwoLines main={<RetainerBadge state={retainer.state} />} note={describeCourse(retainer)} />
    ),
  },
  {
    header: "Monthly Fee",
    kind: "number",
    cell: ({ prices }) => prices && formatMoney(prices.terms.feeCents),
  },
];

export function RetainersTable({ retainers }: { retainers: Paged<ListedRetainer> }): ReactNode {
  const isFiltered = /\b(q|status)=[^&]/.test(useLocation().search);
  return (
    <PagedTable
      caption="Retainers"
      columns={COLUMNS}
      list={retainers}
      empty={
        <EmptyState
          icon={Repeat}
          title={isFiltered ? "No retainers match" : "No retainers are running"}
        >
          {isFiltered
            ? "Try another search, or clear the filters."
            : "A retainer gives a client hours each month for a fee. It renews, rolls hours over and bills overage by itself."}
        </EmptyState>
      }
    />
  );
}

/** On a client's page. Nothing for a client who has none. */
export function ClientRetainersCard({ retainers }: { retainers: RetainerOverview[] }): ReactNode {
  const canManage = useStaffCan()("payments.manage");
  if (retainers.length === 0) return null;
  return (
    <Card title="Retainers">
      <ul className="divide-y text-sm">
        {retainers.map((retainer) => (
          <li key={retainer.id} className="grid gap-2 py-3 first:pt-0 last:pb-0">
            <p className="flex flex-wrap justify-between gap-x-3 wrap-anywhere">
              {canManage ? (
                <Link to={retainerPath(retainer.id)} className="link font-semibold">
                  {retainer.name}
                </Link>
              ) : (
                <b className="font-semibold">{retainer.name}</b>
              )}
              <span className="text-muted">{describeCourse(retainer)}</span>
            </p>
            <UseMeter retainer={retainer} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

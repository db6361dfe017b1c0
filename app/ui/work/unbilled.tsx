import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { ShownUnbilled, UnbilledEntry } from "~/domain/reports/work/unbilled-list.server";
import { useServiceName } from "../hooks/use-services";
import { ButtonLink } from "../kit/button";
import { EmptyState } from "../kit/empty-state";
import { Notice } from "../kit/notice";
import { type Column, PagedTable, TwoLines } from "../kit/table";

/** "1h 30m of work, worth $225.00 before any tax," without the worth for a role that sees no money. */
export function describeUnbilled({ minutes, worthCents }: ShownUnbilled): string {
  return `${formatHours(minutes)} of work${worthCents === null ? "" : `, worth ${formatMoney(worthCents)} before any tax,`}`;
}

export function UnbilledNotice({ unbilled }: { unbilled: ShownUnbilled }): ReactNode {
  if (unbilled.minutes === 0) return null;
  return (
    <Notice
      tone="yellow"
      title={`${describeUnbilled(unbilled)} is not billed yet`}
      action={
        <ButtonLink to="/consultant/hours/work" variant="secondary" size="sm">
          See the Work
        </ButtonLink>
      }
    />
  );
}

export function NothingUnbilled(): ReactNode {
  return (
    <EmptyState icon={CircleCheck} title="No unbilled work">
      Work that hours do not cover waits here until it is billed.
    </EmptyState>
  );
}

interface UnbilledTableProps {
  list: Paged<UnbilledEntry>;
  showsWorth: boolean;
  actions?: (entry: UnbilledEntry) => ReactNode;
}

/** The same list for staff and for the client. */
export function UnbilledTable({ list, showsWorth, actions }: UnbilledTableProps): ReactNode {
  const serviceName = useServiceName();
  const columns: Column<UnbilledEntry>[] = [
    {
      header: "Work",
      cell: ({ project, service, note }) => (
        <TwoLines
          main={[project, serviceName(service)].filter(Boolean).join(" · ")}
          note={
            note && (
              <p dir="auto" className="line-clamp-3 max-w-md whitespace-pre-line">
                {note}
              </p>
            )
          }
        />
      ),
    },
    {
      header: "Date",
      cell: ({ date, staff }) => <TwoLines main={formatDate(date)} note={staff} />,
    },
    {
      header: "Unbilled",
      kind: "number",
      cell: ({ minutes, workedMinutes }) => (
        <TwoLines
          main={formatHours(minutes)}
          note={minutes < workedMinutes && `of ${formatHours(workedMinutes)}`}
        />
      ),
    },
  ];
  if (showsWorth)
    columns.push({
      header: "Value",
      kind: "number",
      cell: ({ worthCents }) => formatMoney(worthCents ?? 0),
    });
  if (actions) columns.push({ header: "Actions", kind: "actions", cell: actions });
  return (
    <PagedTable caption="Unbilled work" columns={columns} list={list} empty={<NothingUnbilled />} />
  );
}

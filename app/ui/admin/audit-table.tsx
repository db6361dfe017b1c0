import { Link } from "@remix-run/react";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import type { Paged } from "~/domain/basics/paging";
import { DELETED_USER } from "~/domain/privacy/deleted-user";
import type { FieldChange } from "~/domain/reports/audit/changes.server";
import { humanise } from "~/domain/reports/audit/humanise";
import type { AuditRow } from "~/domain/reports/audit/log.server";
import { EmptyState } from "../kit/empty-state";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { Time } from "../kit/time";

/** A longer list is folded away. */
const CHANGES_SHOWN = 3;

function ChangeList({ changes }: { changes: FieldChange[] }): ReactNode {
  return (
    <ul className="grid gap-0.5 wrap-anywhere @2xl:min-w-44 @4xl:w-64">
      {changes.map(({ field, before, after }) => (
        <li key={field}>
          <span className="text-muted">{field}: </span>
          {before !== null && `${before} → `}
          <span className="font-semibold">{after ?? "none"}</span>
        </li>
      ))}
    </ul>
  );
}

function Changes({ changes }: { changes: FieldChange[] }): ReactNode {
  if (changes.length === 0) return <span className="text-muted">None recorded</span>;
  if (changes.length <= CHANGES_SHOWN) return <ChangeList changes={changes} />;
  return (
    <details>
      <summary className="py-1 font-semibold text-brand">{changes.length} fields</summary>
      <ChangeList changes={changes} />
    </details>
  );
}

function Account({ user }: { user: NonNullable<AuditRow["user"]> }): ReactNode {
  if (user === "deleted") return DELETED_USER;
  return (
    <Link to={clientPath(user.id)} className="link">
      {user.company ?? user.email}
    </Link>
  );
}

function Who({ actorLabel, user }: AuditRow): ReactNode {
  const account = user && <Account user={user} />;
  const shown = user === "deleted" ? DELETED_USER : (user?.company ?? user?.email);
  const isOwnAccount = actorLabel === shown;
  return (
    <div className="wrap-anywhere @2xl:min-w-44 @4xl:min-w-60">
      <div>{isOwnAccount ? account : actorLabel}</div>
      {account && !isOwnAccount && <div className="mt-1 text-muted">for {account}</div>}
    </div>
  );
}

const COLUMNS: Column<AuditRow>[] = [
  { header: "What", cell: (row) => <TwoLines main={humanise(row.action)} note={row.summary} /> },
  { header: "Who", cell: (row) => <Who {...row} /> },
  { header: "Before → After", cell: (row) => <Changes changes={row.changes} /> },
  {
    header: "When",
    cell: ({ createdAt }) => (
      <>
        <Time at={createdAt} as="date" />{" "}
        <span className="text-muted @2xl:block">
          <Time at={createdAt} as="time" />
        </span>
      </>
    ),
  },
];

export function AuditTable({ events }: { events: Paged<AuditRow> }): ReactNode {
  return (
    <PagedTable
      caption="Audit log"
      columns={COLUMNS}
      list={events}
      empty={
        <EmptyState icon={ScrollText} title="No events match">
          Try fewer words or a wider range of days.
        </EmptyState>
      }
    />
  );
}

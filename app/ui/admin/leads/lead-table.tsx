import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import type { LeadRow } from "~/domain/leads/inbox.server";
import { DeleteLink } from "../../kit/delete-link";
import { DialogLink } from "../../kit/dialog";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { LeadBadges } from "./lead-status";

const COLUMNS: Column<LeadRow>[] = [
  {
    header: "From",
    cell: ({ name, company, email }) => (
      <TwoLines main={[name, company].filter(Boolean).join(" · ")} note={email} />
    ),
  },
  {
    header: "Interest",
    cell: (lead) => <TwoLines main={lead.category} note={lead.specificService} />,
  },
  {
    header: "Received",
    cell: (lead) => (
      <TwoLines
        main={<Time at={lead.receivedAt} as="date" />}
        note={<Time at={lead.receivedAt} as="time" />}
      />
    ),
  },
  { header: "Status", cell: (lead) => <LeadBadges lead={lead} /> },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id, name }) => (
      <div className="flex gap-1.5 whitespace-nowrap">
        <DialogLink to={id} aria-label={`View the lead from ${name}`}>
          View
        </DialogLink>
        <DeleteLink to={`${id}/delete`} label={`Delete the lead from ${name}`} />
      </div>
    ),
  },
];

export function LeadTable({ list, empty }: { list: Paged<LeadRow>; empty: ReactNode }): ReactNode {
  return <PagedTable caption="Leads" columns={COLUMNS} list={list} empty={empty} />;
}

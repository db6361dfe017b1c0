import { FolderKanban } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import type { ShownProject } from "~/domain/reports/work/projects.server";
import { ClientLink } from "../admin/sessions/client-link";
import { ButtonLink } from "../kit/button";
import { DialogLink } from "../kit/dialog";
import { EmptyState } from "../kit/empty-state";
import { TextField } from "../kit/field";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { useQueryLink } from "../scheduling/use-query-link";
import { BudgetMeter } from "./budget-meter";

export function ProjectFields(): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" hint="The client sees it." autoComplete="off" />
      <TextField
        name="budget"
        label="Budget in Hours (optional)"
        hint="You and the client's managers get a mail at 80% and at 100%."
        autoComplete="off"
      />
    </>
  );
}

const COLUMNS: Column<ShownProject>[] = [
  {
    header: "Project",
    cell: ({ name, client }) => <TwoLines main={name} note={<ClientLink client={client} />} />,
  },
  { header: "Time", cell: (project) => <BudgetMeter project={project} /> },
];

const ACTIONS: Column<ShownProject> = {
  header: "Actions",
  kind: "actions",
  cell: ({ id }) => <DialogLink to={id}>Edit</DialogLink>,
};

interface ProjectListProps {
  projects: Paged<ShownProject>;
  isArchived: boolean;
  /** Whose they are, if the list is one client's. */
  clientName: string | null;
  canManage: boolean;
}

export function ProjectList({
  projects,
  isArchived,
  clientName,
  canManage,
}: ProjectListProps): ReactNode {
  const linkWith = useQueryLink();
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto text-xl">
          {isArchived ? "Archived" : "Active"} Projects{clientName && ` of ${clientName}`}
        </h2>
        {clientName && (
          <ButtonLink to={linkWith({ client: null, page: null })} size="sm" variant="ghost">
            All Clients
          </ButtonLink>
        )}
        <ButtonLink
          to={linkWith({ status: isArchived ? null : "archived", page: null })}
          size="sm"
          variant="ghost"
        >
          {isArchived ? "Show Active" : "Show Archived"}
        </ButtonLink>
      </div>
      <PagedTable
        caption="Projects"
        columns={canManage ? [...COLUMNS, ACTIONS] : COLUMNS}
        list={projects}
        empty={
          <EmptyState
            icon={FolderKanban}
            title={isArchived ? "No archived projects" : "No projects"}
          >
            A project gathers a client&apos;s work under one name, with a budget of hours if you
            like.
          </EmptyState>
        }
      />
    </>
  );
}

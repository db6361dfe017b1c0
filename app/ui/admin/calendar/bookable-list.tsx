import { useSearchParams } from "@remix-run/react";
import { CalendarCheck, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { Bookable } from "~/domain/scheduling/bookable.server";
import { ButtonLink } from "../../kit/button";
import { EmptyState } from "../../kit/empty-state";
import { Page } from "../../kit/page";
import { ServiceName } from "../../kit/service-name";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { ClientSearch } from "../clients/client-search";

const COLUMNS: Column<Bookable>[] = [
  { header: "Client", cell: ({ name, email }) => <TwoLines main={name} note={email} /> },
  {
    header: "Session",
    cell: ({ session }) =>
      session ? (
        <>
          <ServiceName service={session.service} /> · {formatCount(session.minutes, "minute")}
        </>
      ) : (
        "New, from their balance"
      ),
  },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id, session }) => (
      <ButtonLink to={`?${session ? "session" : "client"}=${id}`} size="sm" variant="secondary">
        {session ? "Choose a Time" : "Book"}
      </ButtonLink>
    ),
  },
];

/** Where an admin chooses whom to book. */
export function BookableList({ list }: { list: Paged<Bookable> }): ReactNode {
  const search = useSearchParams()[0].get("q")?.trim() ?? "";
  const isSearch = search !== "";
  return (
    <Page
      title="Scheduler"
      description="Give a waiting session its time, or search for a client to book from their balance."
      back={{ to: "/admin/calendar", label: "Calendar" }}
    >
      <ClientSearch label="Search clients" name="q" search={search} />
      <PagedTable
        caption={isSearch ? "Clients" : "Sessions without a time"}
        columns={COLUMNS}
        list={list}
        empty={
          isSearch ? (
            <EmptyState icon={SearchX} title="No client matches" />
          ) : (
            <EmptyState icon={CalendarCheck} title="No session is waiting for a time" />
          )
        }
      />
    </Page>
  );
}

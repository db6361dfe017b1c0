import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { LifeBuoy } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import { INCOMING_MAIL_PATH } from "~/domain/mail-in/incoming";
import { heldMailCount } from "~/domain/mail-in/lists.server";
import { hasSeveralHandlers } from "~/domain/tickets/handlers.server";
import { countWaitingTickets, listTickets } from "~/domain/tickets/lists.server";
import { SAVED_REPLIES_PATH } from "~/domain/tickets/saved-reply";
import { PRIORITIES, PRIORITY_OPTIONS, STATUS_OPTIONS, STATUSES } from "~/domain/tickets/ticket";
import { ButtonLink } from "~/ui/kit/button";
import { EmptyState } from "~/ui/kit/empty-state";
import { Filters, Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { PagedTable } from "~/ui/kit/table";
import { STAFF_COLUMNS } from "~/ui/tickets/tables";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Support Tickets");

export const loader = guard("staff:tickets.handle", async ({ actor, user, url }) => {
  const onlyWaiting = url.searchParams.has("waiting");
  const onlyMine = url.searchParams.has("mine");
  const list = await listTickets(actor, {
    search: searchParam(url),
    status: choiceParam(url, "status", STATUSES),
    priority: choiceParam(url, "priority", PRIORITIES),
    awaitsStaff: onlyWaiting || undefined,
    assigneeId: onlyMine ? user.id : undefined,
    page: pageParam(url),
  });
  return json({
    list,
    onlyWaiting,
    onlyMine,
    offersMine: onlyMine || (await hasSeveralHandlers()),
    waitingCount: await countWaitingTickets(actor),
    heldCount: await heldMailCount(actor),
  });
});

export default function AdminTickets(): ReactNode {
  const { list, onlyWaiting, onlyMine, offersMine, waitingCount, heldCount } =
    useLoaderData<typeof loader>();
  return (
    <Page
      title="Support Tickets"
      description={`${formatCount(waitingCount, "ticket")} to answer.`}
      actions={
        <>
          {heldCount !== null && (
            <ButtonLink to={INCOMING_MAIL_PATH} variant="secondary">
              Incoming Mail{heldCount > 0 && ` (${heldCount} held)`}
            </ButtonLink>
          )}
          <ButtonLink to={SAVED_REPLIES_PATH} variant="secondary">
            Saved Replies
          </ButtonLink>
        </>
      }
    >
      <Tabs
        label="Ticket views"
        tabs={[
          { label: "All", to: "/admin/support-tickets", isCurrent: !onlyWaiting && !onlyMine },
          { label: "To Answer", to: "?waiting=yes", isCurrent: onlyWaiting },
          ...(offersMine
            ? [{ label: "Assigned to Me", to: "?mine=yes", isCurrent: onlyMine }]
            : []),
        ]}
      />
      <Filters
        search="Search by subject, customer or number"
        keep={["waiting", "mine"]}
        selects={[
          { name: "status", label: "Status", all: "All statuses", options: STATUS_OPTIONS },
          { name: "priority", label: "Priority", all: "All priorities", options: PRIORITY_OPTIONS },
        ]}
      />
      <PagedTable
        caption="Support tickets"
        columns={STAFF_COLUMNS}
        list={list}
        empty={
          <EmptyState icon={LifeBuoy} title="No support tickets found">
            Tickets that clients open in their portal appear here, if they match the filters.
          </EmptyState>
        }
      />
      <Outlet />
    </Page>
  );
}

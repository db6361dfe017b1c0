import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { LifeBuoy, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { listClientTickets } from "~/domain/tickets/lists.server";
import { useRoot } from "~/ui/hooks/use-root";
import { DialogLink } from "~/ui/kit/dialog";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { PagedTable } from "~/ui/kit/table";
import { CLIENT_COLUMNS } from "~/ui/tickets/tables";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Support Tickets");

export const loader = guard("user:tickets.use", async ({ actor, url }) =>
  json(await listClientTickets(actor, pageParam(url))),
);

export default function SupportTickets(): ReactNode {
  const { canSendMail } = useRoot();
  return (
    <Page
      title="Support Tickets"
      description="Ask a question or report a problem, and follow our answer here."
      actions={
        <DialogLink to="new" variant="primary" size="md">
          <Plus />
          New Ticket
        </DialogLink>
      }
    >
      <PagedTable
        caption="Your tickets"
        columns={CLIENT_COLUMNS}
        list={useLoaderData<typeof loader>()}
        empty={
          <EmptyState icon={LifeBuoy} title="No support tickets yet">
            When you need help, open a ticket. We answer here{canSendMail && " and by email"}.
          </EmptyState>
        }
      />
      <Outlet />
    </Page>
  );
}

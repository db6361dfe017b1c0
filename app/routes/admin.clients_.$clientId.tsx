import { json, redirect } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { clientHeading } from "~/domain/clients/file.server";
import { ClientBillingTab } from "~/ui/admin/clients/billing-tab";
import { ClientActions } from "~/ui/admin/clients/client-actions";
import { ClientOverviewTab } from "~/ui/admin/clients/overview-tab";
import { useStaffCan } from "~/ui/hooks/use-can";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { StatementPanel } from "~/ui/portal/statement-panel";
import { clientForms, loadClientTab } from "~/web/pages/client-page.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Client");

export const loader = guard("staff:clients.read", async (visit) => {
  const client = await clientHeading(visit.actor, visit.param("clientId"));
  if (client.id !== visit.param("clientId")) throw redirect(clientPath(client.id));
  return json({ client, tab: await loadClientTab(visit, client.id) });
});

export const action = guard("staff:clients.annotate", (visit) =>
  handleForms(visit, clientForms(visit)),
);

const TABS = [
  { name: "overview", label: "Overview", needs: "clients.read" },
  { name: "statement", label: "Statement", needs: "hours.read" },
  { name: "billing", label: "Billing & Rates", needs: "billing.edit" },
] as const;

export default function ClientPage(): ReactNode {
  const { client, tab } = useLoaderData<typeof loader>();
  const can = useStaffCan();
  const path = clientPath(client.id);
  const tabs = TABS.filter(
    ({ name, needs }) => can(needs) && !(client.isClosed && name === "billing"),
  ).map(({ name, label }) => ({
    label,
    to: withQuery(path, { tab: name === "overview" ? null : name }),
    isCurrent: name === tab.name,
  }));

  return (
    <Page
      key={client.id}
      title={client.name}
      description={
        client.isClosed
          ? "This client is closed. Its records are kept for the books."
          : client.email
      }
      back={{ to: "/admin/clients", label: "Clients" }}
    >
      {!client.isClosed && <ClientActions clientId={client.id} />}
      <Tabs label="Client" tabs={tabs} />
      {tab.name === "overview" && <ClientOverviewTab client={client} {...tab} />}
      {tab.name === "statement" && <StatementPanel path={path} tab="statement" {...tab.shown} />}
      {tab.name === "billing" && <ClientBillingTab {...tab.details} />}
      <Outlet />
    </Page>
  );
}

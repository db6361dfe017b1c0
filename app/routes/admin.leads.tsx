import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { INTRO_SETTINGS } from "~/domain/intro-calls/names";
import { countLeads, listLeads } from "~/domain/leads/inbox.server";
import { LEAD_STATUS_LABELS, LEAD_STATUSES, SPAM_KEPT_DAYS } from "~/domain/leads/lead";
import { countBySource } from "~/domain/leads/source-counts.server";
import { LeadTable } from "~/ui/admin/leads/lead-table";
import { SourceTables } from "~/ui/admin/leads/source-tables";
import { useStaffCan } from "~/ui/hooks/use-can";
import { ButtonLink } from "~/ui/kit/button";
import { EmptyState } from "~/ui/kit/empty-state";
import { Filters, Tabs } from "~/ui/kit/filters";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam, withQuery } from "~/web/shared/urls";

export const meta = privateMeta("Leads");

export const loader = guard("staff:leads.handle", async ({ actor, url }) => {
  const search = searchParam(url);
  const status = choiceParam(url, "status", LEAD_STATUSES);
  const list = await listLeads(actor, { search, status, page: pageParam(url) });
  const pages = { byPage: pageParam(url, "pages"), byCampaign: pageParam(url, "campaigns") };
  // They count every lead, so they would mislead beside a narrowed list.
  const sources = search || status ? null : await countBySource(actor, pages);
  return json({ list, counts: await countLeads(actor), sources, search, status });
});

export default function Leads(): ReactNode {
  const { list, counts, sources, search, status } = useLoaderData<typeof loader>();
  const introSettings = useStaffCan()("schedule.oversee") && (
    <ButtonLink to={`${INTRO_SETTINGS.path}#${INTRO_SETTINGS.anchor}`} variant="secondary">
      Intro Call Settings
    </ButtonLink>
  );
  const tabs = [undefined, ...LEAD_STATUSES].map((tab) => ({
    label: tab ? `${LEAD_STATUS_LABELS[tab]} (${counts[tab] ?? 0})` : "Inbox",
    to: withQuery("/admin/leads", { status: tab, q: search }),
    isCurrent: tab === status,
  }));
  const empty = (
    <EmptyState icon={Inbox} title={search ? "No leads match that search" : "No leads here"}>
      {search
        ? "Try fewer words, or another tab."
        : "Messages from the contact form arrive on this page."}
    </EmptyState>
  );
  return (
    <Page
      title="Leads"
      description="Inquiries from your site. A new one is overdue after 24 hours, counting Monday to Friday."
      actions={introSettings}
    >
      <Tabs label="Lead status" tabs={tabs} />
      <Filters search="Search leads" keep={["status"]} />
      {status === "spam" && <Notice title={`Spam is deleted after ${SPAM_KEPT_DAYS} days`} />}
      <LeadTable list={list} empty={empty} />
      {sources && <SourceTables {...sources} />}
      <Outlet />
    </Page>
  );
}

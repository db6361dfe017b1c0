import { json } from "@remix-run/node";
import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { humanise } from "~/domain/reports/audit/humanise";
import { auditActions, listAuditEvents } from "~/domain/reports/audit/log.server";
import { AuditTable } from "~/ui/admin/audit-table";
import { ButtonLink } from "~/ui/kit/button";
import { TextField } from "~/ui/kit/field";
import { Filters } from "~/ui/kit/filters";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Audit Log");

export const loader = guard("staff:site.manage", async ({ actor, url, timeZone }) => {
  const given = (name: string): string | undefined => url.searchParams.get(name) || undefined;
  const actions = await auditActions(actor);
  const events = await listAuditEvents(actor, {
    search: searchParam(url),
    action: choiceParam(url, "action", actions),
    clientId: given("user"),
    from: given("from"),
    to: given("to"),
    timeZone,
    page: pageParam(url),
  });
  return json({ actions, events });
});

export default function AuditLog(): ReactNode {
  const { actions, events } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  const options = actions.map((value) => ({ value, label: humanise(value) }));
  return (
    <Page
      title="Audit Log"
      description="Every change made by staff, and every change of money or minutes."
    >
      <Filters
        search="Search people and events"
        selects={[{ name: "action", label: "Action", all: "All actions", options }]}
        keep={["user"]}
      >
        <div className="grid flex-2 basis-76 grid-cols-2 gap-3">
          {Object.entries({ from: "From", to: "To" }).map(([name, label]) => (
            <TextField
              key={name}
              name={name}
              label={label}
              type="date"
              defaultValue={params.get(name) ?? ""}
            />
          ))}
        </div>
      </Filters>
      {params.get("user") && (
        <Notice
          title="Showing one user's history"
          action={
            <ButtonLink to="/admin/audit" variant="secondary" size="sm">
              Show Everyone
            </ButtonLink>
          }
        />
      )}
      <AuditTable events={events} />
    </Page>
  );
}

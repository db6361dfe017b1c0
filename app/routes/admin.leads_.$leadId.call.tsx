import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { lineField, optional } from "~/domain/basics/fields";
import { formatInstant } from "~/domain/basics/format";
import { cancelAsStaff, moveAsStaff } from "~/domain/intro-calls/change.server";
import { shownTimeSchema, timeSchema } from "~/domain/intro-calls/schemas";
import { loadCallChange } from "~/domain/intro-calls/staff-page.server";
import { readLead } from "~/domain/leads/inbox.server";
import { leadPath } from "~/domain/leads/lead";
import { CallChange } from "~/ui/admin/leads/call-change";
import { Page } from "~/ui/kit/page";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithToast } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Intro Call");

const moveSchema = timeSchema
  .merge(shownTimeSchema)
  .extend({ calendarId: optional(lineField("Consultant")) });

export const loader = guard("staff:leads.handle", async ({ actor, param, url, timeZone }) => {
  const { id, name } = await readLead(actor, param("leadId"));
  const { month, day, consultant } = Object.fromEntries(url.searchParams);
  const page = await loadCallChange(actor, id, { month, day, consultant, timeZone });
  return json({ id, name, page });
});

export const action = guard("staff:leads.handle", (visit) => {
  const leadId = visit.param("leadId");
  return handleForms(visit, {
    move: form(moveSchema, async (values, { actor }) => {
      const { startsAt } = await moveAsStaff({ actor, leadId, ...values });
      const description = formatInstant(startsAt, visit.timeZone);
      return redirectWithToast(leadPath(leadId), { title: "Intro Call Saved", description });
    }),
    cancel: form(shownTimeSchema, async (values, { actor }) => {
      await cancelAsStaff({ actor, leadId, ...values });
      return redirectWithToast(leadPath(leadId), { title: "Intro Call Cancelled" });
    }),
  });
});

export default function LeadIntroCall(): ReactNode {
  const { id, name, page } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Intro Call"
      description={`With ${name}`}
      back={{ to: leadPath(id), label: "Lead" }}
    >
      <CallChange {...page} />
    </Page>
  );
}

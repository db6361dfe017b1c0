import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { DomainError } from "~/domain/basics/errors";
import { previewMerge } from "~/domain/clients/merge-plan.server";
import { mergeClients, mergeSchema } from "~/domain/clients/merge.server";
import { MergePreview, SurvivorChoice } from "~/ui/admin/clients/merge-steps";
import { Dialog } from "~/ui/kit/dialog";
import { loadClientChoices } from "~/web/pages/client-picker.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:clients.manage", async (visit) => {
  const clientId = visit.param("clientId");
  const intoId = visit.url.searchParams.get("into");
  let problem: string | null = null;
  try {
    if (intoId) return json({ plan: await previewMerge({ actor: visit.actor, clientId, intoId }) });
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    problem = error.message;
  }
  return json({ problem, choices: await loadClientChoices(visit, { exceptId: clientId }) });
});

export const action = guard("staff:clients.manage", (visit) =>
  handleForm(visit, mergeSchema, async (merge, { actor }) => {
    await mergeClients({ actor, clientId: visit.param("clientId"), ...merge });
    return redirectWithSuccess(clientPath(merge.intoId), "The clients have been merged");
  }),
);

export default function MergeClient(): ReactNode {
  const data = useLoaderData<typeof loader>();
  return (
    <Dialog title="Merge Clients" size="lg" closeTo="..">
      {"plan" in data ? <MergePreview plan={data.plan} /> : <SurvivorChoice {...data} />}
    </Dialog>
  );
}

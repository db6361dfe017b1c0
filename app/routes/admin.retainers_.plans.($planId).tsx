import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField } from "~/domain/basics/fields";
import { RETAINERS_PATH } from "~/domain/retainers/standing";
import { PLANS_PATH } from "~/domain/shop/plan-paths";
import {
  addPlan,
  editPlan,
  findPlan,
  listPlans,
  planSchema,
  setPlanOffered,
  typedPlan,
} from "~/domain/shop/plans.server";
import { AddPlanDialog, EditPlanDialog, PlansTable } from "~/ui/admin/retainers/plans";
import { DialogLink } from "~/ui/kit/dialog";
import { Page } from "~/ui/kit/page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

/** Stands in the address for a plan that is being added. */
const NEW = "new";

export const meta = privateMeta("Plans");

export const loader = guard("staff:site.manage", async ({ actor, param, url }) => {
  const id = param("planId");
  return json({
    plans: await listPlans(actor, pageParam(url)),
    isAdding: id === NEW,
    saved: id && id !== NEW ? typedPlan(await findPlan(actor, id)) : null,
  });
});

const planChoice = z.object({ planId: lineField("Plan") });

export const action = guard("staff:site.manage", (visit) => {
  const id = visit.param("planId");
  return handleForms(visit, {
    add: form(planSchema, async (details, { actor }) => {
      await addPlan(actor, details);
      return redirectWithSuccess(PLANS_PATH, "Plan added. The shop now offers it.");
    }),
    save: form(
      onlyEdits(planSchema, async () => typedPlan(await findPlan(visit.actor, id))),
      async (details, { actor }) => {
        await editPlan(actor, id, details);
        return redirectWithSuccess(PLANS_PATH, "Plan saved. It applies to new purchases.");
      },
    ),
    withdraw: form(planChoice, async ({ planId }, { actor }) => {
      await setPlanOffered(actor, planId, false);
      return redirectWithSuccess(PLANS_PATH, "Plan withdrawn. Clients who have it keep it.");
    }),
    offer: form(planChoice, async ({ planId }, { actor }) => {
      await setPlanOffered(actor, planId, true);
      return redirectWithSuccess(PLANS_PATH, "The plan is no longer withdrawn.");
    }),
  });
});

export default function PlansPage(): ReactNode {
  const { plans, isAdding, saved } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Plans"
      description="Retainers that clients can buy in the shop."
      back={{ to: RETAINERS_PATH, label: "Retainers" }}
      actions={
        <DialogLink to={`${PLANS_PATH}/${NEW}`} variant="primary" size="md">
          <Plus />
          Add Plan
        </DialogLink>
      }
    >
      <PlansTable plans={plans} />
      {isAdding && <AddPlanDialog />}
      {saved && <EditPlanDialog saved={saved} />}
    </Page>
  );
}

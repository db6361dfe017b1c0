import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import { lineField } from "~/domain/basics/fields";
import { cardPanel } from "~/domain/cards/panel.server";
import { endRetainer, resumeRetainer } from "~/domain/retainers/course.server";
import { clientRetainers } from "~/domain/retainers/portal.server";
import { offerFor } from "~/domain/shop/offer.server";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { CancelRetainerDialog, CancelRetainerLink } from "~/ui/portal/retainer-course";
import { clientRetainerPath } from "~/ui/portal/retainer-glances";
import { AwaitedPlans, RetainerTabs, RetainerView } from "~/ui/portal/retainer-view";
import { SavedCardPanel } from "~/ui/portal/saved-card";
import { describeCourse, RetainerBadge } from "~/ui/retainers/retainer-badge";
import { DrawnPlans } from "~/ui/shop/drawn-plans";
import { drawPlans } from "~/web/pages/plans.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Retainers");

export const loader = guard("user:hours.read", async (visit) => {
  const { actor, url } = visit;
  const page = await clientRetainers(actor, {
    retainerId: url.searchParams.get("retainer"),
    choicesPage: pageParam(url, "list"),
    periodsPage: pageParam(url),
  });
  const hasNone = page.choices.rows.every(({ hasEnded }) => hasEnded) && page.awaited.length === 0;
  return json({
    ...page,
    card: await cardPanel(actor),
    plans:
      hasNone && can(actor, "orders.pay") ? drawPlans(visit, await offerFor(visit)) : undefined,
    asksToCancel: url.searchParams.has("cancel"),
  });
});

const stepSchema = z.object({ retainerId: lineField("Retainer"), renewsOn: lineField("Renewal") });

export const action = guard("user:retainers.cancel", (visit) =>
  handleForms(visit, {
    cancel: form(stepSchema, async (step, { actor }) => {
      await endRetainer({ actor, ...step });
      return redirectWithSuccess(clientRetainerPath(step.retainerId), "The retainer is cancelled.");
    }),
    keep: form(stepSchema, async (step, { actor }) => {
      await resumeRetainer({ actor, ...step });
      return redirectWithSuccess(
        clientRetainerPath(step.retainerId),
        "The retainer no longer ends.",
      );
    }),
  }),
);

export default function Retainers(): ReactNode {
  const { choices, opened, awaited, card, plans, asksToCancel } = useLoaderData<typeof loader>();
  if (!opened) {
    return (
      <Page title="Retainers" description="Hours that renew every month, and how they are paid.">
        <AwaitedPlans awaited={awaited} />
        {awaited.length === 0 && !plans && (
          <EmptyState icon={Repeat} title="You have no retainer">
            A retainer gives you hours every month for a fixed fee. Contact us to arrange one.
          </EmptyState>
        )}
        <DrawnPlans html={plans} />
        {card && <SavedCardPanel panel={card} />}
      </Page>
    );
  }
  const { retainer } = opened;
  return (
    <Page
      title={retainer.name}
      description={
        <>
          <RetainerBadge state={retainer.state} /> {describeCourse(retainer)}.
        </>
      }
      actions={<CancelRetainerLink retainer={retainer} />}
    >
      <RetainerTabs choices={choices} openedId={retainer.id} />
      <AwaitedPlans awaited={awaited} />
      <RetainerView opened={opened} card={card} />
      <DrawnPlans html={plans} />
      {asksToCancel && <CancelRetainerDialog retainer={retainer} />}
    </Page>
  );
}

import { json } from "@remix-run/node";
import { Link, Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { staffOrderPath } from "~/domain/orders/paths";
import { retainerFile } from "~/domain/retainers/admin-list.server";
import { listPeriods } from "~/domain/retainers/list-periods.server";
import { type CourseStep, RETAINERS_PATH, STEPS_FROM } from "~/domain/retainers/standing";
import { DialogLink } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { ExpiringHours, PeriodTiles } from "~/ui/retainers/period-use";
import { PeriodsTable } from "~/ui/retainers/periods-table";
import { describeCourse, RetainerBadge } from "~/ui/retainers/retainer-badge";
import { NextBillCard, TermsCard } from "~/ui/retainers/terms-cards";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Retainer");

export const loader = guard("staff:payments.manage", async ({ actor, param, url }) => {
  const retainerId = param("retainerId");
  return json({
    file: await retainerFile({ actor, retainerId }),
    periods: await listPeriods(actor, retainerId, pageParam(url)),
  });
});

const STEP_LABELS: Record<CourseStep, string> = {
  renew: "Renew Now",
  resume: "Resume",
  pause: "Pause",
  end: "End",
};

export default function RetainerPage(): ReactNode {
  const { file, periods } = useLoaderData<typeof loader>();
  const { retainer, hold, needsReview, canChargeCard } = file;
  const { client, state, prices } = retainer;
  const way = canChargeCard && prices?.method === "stripe" ? "Saved card" : "Invoice";
  return (
    <Page
      title={retainer.name}
      description={
        <>
          <RetainerBadge state={state} /> For{" "}
          <Link to={clientPath(client.id)} className="link">
            {client.name}
          </Link>
          . {describeCourse(retainer)}
          {retainer.isEndedByClient && ", as the client asked"}.
        </>
      }
      back={{ to: RETAINERS_PATH, label: "Retainers" }}
      actions={
        state !== "ended" && (
          <>
            <DialogLink to="change" size="md">
              Change
            </DialogLink>
            {STEPS_FROM[state].map((step) => (
              <DialogLink
                key={step}
                to={step}
                size="md"
                variant={step === "renew" ? "primary" : "secondary"}
              >
                {STEP_LABELS[step]}
              </DialogLink>
            ))}
          </>
        )
      }
    >
      {hold && (
        <Notice tone="red" title="It has not renewed, so its new hours are not open">
          {hold.cause ?? "It should do so within a minute. If it does not, Renew Now says why."}
        </Notice>
      )}
      <PeriodTiles retainer={retainer} />
      <div className="gap-6 *:break-inside-avoid *:not-last:mb-6 lg:columns-2">
        <ExpiringHours retainer={retainer} />
        <NextBillCard
          retainer={retainer}
          paidBy={needsReview ? `${way}, after your review` : way}
        />
        <TermsCard retainer={retainer} />
      </div>
      <PeriodsTable periods={periods} pathOf={staffOrderPath} />
      <Outlet />
    </Page>
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { askForReconciliation } from "~/domain/reconciliation/daily/status.server";
import { REPORTS_PATH } from "~/domain/reports/month-end/report";
import { MonthEnd } from "~/ui/admin/reports/month-end";
import { ReportView } from "~/ui/admin/reports/report-view";
import { closeBooksForm } from "~/web/pages/close-books.server";
import { loadOverview, loadReport } from "~/web/pages/reports.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Reports");

export const loader = guard("staff:reports.read", async (visit) => {
  const page = await (visit.param("name") ? loadReport(visit) : loadOverview(visit));
  return json(page, page.period.problem ? 400 : 200);
});

export const action = guard("staff:payments.manage", (visit) =>
  handleForms(visit, {
    close: closeBooksForm(visit.url),
    reconcile: form(z.object({}), async (_values, { actor }) => {
      await askForReconciliation(actor, visit.timeZone);
      return redirectWithSuccess(
        REPORTS_PATH + visit.url.search,
        "Checking with Stripe. The result will show at the end of this page.",
      );
    }),
  }),
);

export default function Reports(): ReactNode {
  const page = useLoaderData<typeof loader>();
  return "headlines" in page ? <MonthEnd {...page} /> : <ReportView {...page} />;
}

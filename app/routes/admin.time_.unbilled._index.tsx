import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { unbilledByClient } from "~/domain/reports/work/unbilled-list.server";
import { useStaffCan } from "~/ui/hooks/use-can";
import { InvoiceWorkDialog, InvoiceWorkLink } from "~/ui/work/invoice-dialog";
import { TimeLayout } from "~/ui/work/time-layout";
import { UnbilledClients, UnbilledTiles } from "~/ui/work/unbilled-clients";
import { invoiceWorkForm, loadInvoicing } from "~/web/pages/invoice-work.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Unbilled Work");

export const loader = guard("staff:sessions.read", async ({ actor, url }) =>
  json({
    ...(await unbilledByClient(actor, pageParam(url))),
    invoicing: await loadInvoicing(actor, url),
  }),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForms(visit, { invoice: invoiceWorkForm() }),
);

export default function UnbilledWork(): ReactNode {
  const { total, clients, invoicing } = useLoaderData<typeof loader>();
  const canInvoice = useStaffCan()("payments.manage") && total.minutes > 0;
  return (
    <TimeLayout
      current="unbilled"
      actions={canInvoice && <InvoiceWorkLink>Invoice All</InvoiceWorkLink>}
    >
      {total.minutes > 0 && <UnbilledTiles unbilled={total} />}
      <UnbilledClients list={clients} showsWorth={total.worthCents !== null} />
      {invoicing && (
        <InvoiceWorkDialog
          {...invoicing}
          description="Each client gets a draft. Nothing is sent until you issue it."
        />
      )}
    </TimeLayout>
  );
}

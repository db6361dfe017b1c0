import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { DEAD_INVOICE_LINK, linkedInvoice, payByLink } from "~/domain/delivery/by-link.server";
import { useRoot } from "~/ui/hooks/use-root";
import { DeadLink } from "~/ui/invoices/linked-document";
import { LinkedInvoicePage } from "~/ui/invoices/linked-invoice";
import { BareShell } from "~/ui/shell/centered-card";
import { countedToken } from "~/web/pages/invoice-link.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Invoice");

export const loader = guard("public", async (visit) => {
  const linked = await linkedInvoice(await countedToken(visit));
  return json(
    { linked, problem: linked ? null : DEAD_INVOICE_LINK },
    { status: linked ? 200 : 404 },
  );
});

export const action = guard("public", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async () => redirect(await payByLink(await countedToken(visit)), 303),
    { failureTitle: "Payment Not Started" },
  ),
);

export default function Invoice(): ReactNode {
  const { linked, problem } = useLoaderData<typeof loader>();
  const { site } = useRoot();
  return (
    <BareShell siteName={site.name}>
      {linked ? <LinkedInvoicePage linked={linked} /> : <DeadLink problem={problem} />}
    </BareShell>
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { takeOutTestKeyPayments, testKeyPayments } from "~/domain/reconciliation/test-keys.server";
import { TakeOutCard, TestKeyTable } from "~/ui/admin/payments/test-key-payments";
import { Page } from "~/ui/kit/page";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Test-Key Payments");

export const loader = guard("staff:payments.manage", async ({ actor, url }) =>
  json(await testKeyPayments(actor, pageParam(url))),
);

export const action = guard("staff:payments.manage", (visit) =>
  handleForm(
    visit,
    z.object({ confirm: checkboxField.refine(Boolean, "Tick the box to go ahead") }),
    async (_values, { actor }) => {
      const count = formatCount(await takeOutTestKeyPayments(actor), "payment");
      return redirectWithSuccess("/admin/payments", `Took ${count} out of the books.`);
    },
  ),
);

export default function TestKeyPayments(): ReactNode {
  const payments = useLoaderData<typeof loader>();
  return (
    <Page
      title="Test-Key Payments"
      description="These were made with Stripe's test keys. No money moved, yet they count as revenue."
      back={{ to: "/admin/payments", label: "Payments" }}
    >
      <TestKeyTable payments={payments} />
      {payments.total > 0 && <TakeOutCard count={payments.total} />}
    </Page>
  );
}

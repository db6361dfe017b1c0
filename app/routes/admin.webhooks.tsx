import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { openFlags } from "~/domain/audit/flags.server";
import { lineField } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { turnEndpointOn } from "~/domain/webhooks/endpoints.server";
import { listDeliveries, listEndpoints } from "~/domain/webhooks/list.server";
import { resendDelivery, resendFailed, sendTest } from "~/domain/webhooks/resend.server";
import { STATUSES, WEBHOOKS_PATH } from "~/domain/webhooks/webhook";
import { FlagList } from "~/ui/admin/flag-list";
import { DeliveryLog } from "~/ui/admin/webhooks/delivery-log";
import { EndpointCards } from "~/ui/admin/webhooks/endpoint-cards";
import { DialogLink } from "~/ui/kit/dialog";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { resolveFlagForm } from "~/web/pages/flags.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, pathOf } from "~/web/shared/urls";

const oneEndpoint = z.object({ endpointId: lineField("Endpoint") });

export const meta = privateMeta("Webhooks");

export const loader = guard("staff:site.manage", async ({ actor, url }) => {
  const endpoints = await listEndpoints(actor);
  const ids = endpoints.map(({ id }) => id);
  const deliveries = await listDeliveries(actor, {
    endpointId: choiceParam(url, "endpoint", ids),
    status: choiceParam(url, "status", STATUSES),
    page: pageParam(url),
  });
  return json({ endpoints, deliveries, flags: await openFlags(actor, "webhook") });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    resolve: resolveFlagForm(visit.url),
    on: form(oneEndpoint, async ({ endpointId }, { actor }) => {
      await turnEndpointOn(actor, endpointId);
      const message = "The endpoint is on. It hears of what happens from now on.";
      return redirectWithSuccess(pathOf(visit.url), message);
    }),
    test: form(oneEndpoint, async ({ endpointId }, { actor }) => {
      await sendTest(actor, endpointId);
      // Without the filters, which could hide it.
      return redirectWithSuccess(WEBHOOKS_PATH, "A test is on its way. The log shows its result.");
    }),
    resend: form(z.object({ deliveryId: lineField("Message") }), async (values, { actor }) => {
      await resendDelivery(actor, values.deliveryId);
      return redirectWithSuccess(pathOf(visit.url), "The message is being sent again.");
    }),
    resendFailed: form(oneEndpoint, async ({ endpointId }, { actor }) => {
      const messages = formatCount(await resendFailed(actor, endpointId), "message");
      return redirectWithSuccess(pathOf(visit.url), `Sending ${messages} again.`);
    }),
  }),
);

export default function WebhooksPage(): ReactNode {
  const { endpoints, deliveries, flags } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Webhooks"
      description="Tell Slack, Zapier or your own program about leads, bookings, invoices and tickets as they happen."
      actions={
        <DialogLink to="new" variant="primary" size="md">
          <Plus />
          Add Endpoint
        </DialogLink>
      }
    >
      <FlagList flags={flags} />
      {endpoints.length === 0 ? (
        <EmptyState icon={Webhook} title="No endpoints yet">
          An endpoint is an address to which the site posts the events that you choose. Until you
          add one, nothing is sent.
        </EmptyState>
      ) : (
        <>
          <EndpointCards endpoints={endpoints} />
          <DeliveryLog deliveries={deliveries} endpoints={endpoints} />
        </>
      )}
      <Outlet />
    </Page>
  );
}

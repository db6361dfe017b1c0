import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { DomainError } from "~/domain/basics/errors";
import {
  addEndpoint,
  deleteEndpoint,
  editEndpoint,
  replaceSecret,
  turnEndpointOff,
} from "~/domain/webhooks/endpoints.server";
import {
  readDelivery,
  readEndpoint,
  readSecret,
  typedEndpoint,
} from "~/domain/webhooks/list.server";
import { endpointSchema } from "~/domain/webhooks/schema.server";
import { WEBHOOKS_PATH } from "~/domain/webhooks/webhook";
import { DeliveryDialog } from "~/ui/admin/webhooks/delivery-log";
import {
  AddEndpointDialog,
  DeleteEndpointDialog,
  EditEndpointDialog,
  SecretDialog,
  TurnOffDialog,
} from "~/ui/admin/webhooks/endpoint-dialogs";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

function secretPath(id: string): string {
  return `${WEBHOOKS_PATH}/secret/${id}`;
}

export const loader = guard("staff:site.manage", async ({ actor, param }) => {
  const dialog = param("dialog");
  const id = param("id");
  switch (dialog) {
    case "new":
      return json({ dialog } as const);
    case "edit":
      return json({ dialog, saved: await typedEndpoint(actor, id) } as const);
    case "secret":
      return json({ dialog, ...(await readSecret(actor, id)) } as const);
    case "off":
    case "delete":
      return json({ dialog, endpoint: await readEndpoint(actor, id) } as const);
    case "message":
      return json({ dialog, delivery: await readDelivery(actor, id) } as const);
    default:
      throw new DomainError("That page was not found.", { code: "not_found" });
  }
});

export const action = guard("staff:site.manage", (visit) => {
  const id = visit.param("id");
  return handleForms(visit, {
    add: form(endpointSchema, async (details, { actor }) => {
      const addedId = await addEndpoint(actor, details);
      const next = details.format === "standard" ? secretPath(addedId) : WEBHOOKS_PATH;
      return redirectWithSuccess(next, "Endpoint added. Use Send Test to try it.");
    }),
    save: form(
      onlyEdits(endpointSchema, () => typedEndpoint(visit.actor, id)),
      async (details, { actor }) => {
        await editEndpoint(actor, id, details);
        return redirectWithSuccess(WEBHOOKS_PATH, "Endpoint saved.");
      },
    ),
    newSecret: form(z.unknown(), async (_values, { actor }) => {
      await replaceSecret(actor, id);
      return redirectWithSuccess(secretPath(id), "Secret replaced. Give the receiver this one.");
    }),
    off: form(z.unknown(), async (_values, { actor }) => {
      await turnEndpointOff(actor, id);
      return redirectWithSuccess(WEBHOOKS_PATH, "The endpoint is off.");
    }),
    delete: form(z.unknown(), async (_values, { actor }) => {
      await deleteEndpoint(actor, id);
      return redirectWithSuccess(WEBHOOKS_PATH, "Endpoint deleted.");
    }),
  });
});

export default function WebhookDialog(): ReactNode {
  const data = useLoaderData<typeof loader>();
  switch (data.dialog) {
    case "new":
      return <AddEndpointDialog />;
    case "edit":
      return <EditEndpointDialog saved={data.saved} />;
    case "secret":
      return <SecretDialog name={data.name} secret={data.secret} />;
    case "off":
      return <TurnOffDialog endpoint={data.endpoint} />;
    case "delete":
      return <DeleteEndpointDialog endpoint={data.endpoint} />;
    case "message":
      return <DeliveryDialog delivery={data.delivery} />;
  }
}

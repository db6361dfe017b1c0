import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { addClient } from "~/domain/accounts/add-user.server";
import { clientPath } from "~/domain/accounts/client-label";
import { newClientSchema } from "~/domain/accounts/schemas";
import { ContactFields, EmailField, NameFields } from "~/ui/account/fields";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Checkbox } from "~/ui/kit/field";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const FAILURE = { failureText: "Failed to add the client" };

export const loader = guard("staff:clients.manage", () => json(null));

export const action = guard("staff:clients.manage", (visit) =>
  handleForm(
    visit,
    newClientSchema,
    async (details, { actor }) =>
      redirectWithSuccess(
        clientPath(await addClient(actor, details)),
        details.invite
          ? `Client added. An invitation is on its way to ${details.email}.`
          : "Client added. Nobody was mailed.",
      ),
    FAILURE,
  ),
);

export default function AddClient(): ReactNode {
  const { canSendMail } = useRoot();
  return (
    <Dialog
      title="Add Client"
      description="With a company, the client takes its name, and this person is its manager."
    >
      <Form {...FAILURE}>
        <NameFields />
        <EmailField />
        <ContactFields />
        {canSendMail && (
          <Checkbox
            name="invite"
            label="Invite them to the portal"
            hint="Mails a link to choose a password."
            defaultChecked
          />
        )}
        <FormActions>
          <Button busyLabel="Adding...">Add Client</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

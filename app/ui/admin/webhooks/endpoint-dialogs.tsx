import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { EndpointRow, TypedEndpoint } from "~/domain/webhooks/list.server";
import { FORMAT_LABELS, TYPE_LABELS, typeField, WEBHOOK_TYPES } from "~/domain/webhooks/webhook";
import { Button } from "../../kit/button";
import { CancelLink, ConfirmDialog, Dialog, SaveActions } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, SelectField, TextField } from "../../kit/field";
import { Form, FormActions, HiddenFields } from "../../kit/form";

const FORMATS = Object.entries(FORMAT_LABELS).map(([value, label]) => ({ value, label }));

function EndpointFields(): ReactNode {
  return (
    <>
      <TextField
        name="url"
        label="Address"
        hint="The webhook URL that Slack, Zapier or your own program gives you."
        inputMode="url"
        autoComplete="off"
        spellCheck={false}
      />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <TextField name="name" label="Name (optional)" autoComplete="off" />
        <SelectField name="format" label="Format" options={FORMATS} />
      </div>
      <fieldset className="grid gap-2 sm:grid-flow-col sm:grid-cols-2 sm:grid-rows-5 sm:gap-x-4">
        <legend className="mb-2 text-sm font-semibold">Events</legend>
        {WEBHOOK_TYPES.map((type) => (
          <Checkbox key={type} name={typeField(type)} label={TYPE_LABELS[type]} />
        ))}
      </fieldset>
    </>
  );
}

export function AddEndpointDialog(): ReactNode {
  return (
    <Dialog
      title="Add Endpoint"
      description="It gets the events that you tick from now on, with the names and amounts in them."
    >
      <Form intent="add">
        <EndpointFields />
        <FormActions>
          <Button busyLabel="Adding...">Add Endpoint</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

export function EditEndpointDialog({ saved }: { saved: TypedEndpoint }): ReactNode {
  return (
    <Dialog title="Edit Endpoint">
      <EditForm intent="save" saved={saved}>
        <EndpointFields />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

export function SecretDialog({ name, secret }: { name: string; secret: string }): ReactNode {
  return (
    <Dialog
      title="Signing Secret"
      description={`With this, ${name} can check that a message is yours, using any Standard Webhooks library.`}
    >
      <Form intent="newSecret">
        <code className="rounded-control bg-paper p-4 text-sm break-all select-all">{secret}</code>
        <p className="text-sm text-muted">
          New Secret replaces it for good. Messages are signed with both for 24 hours, so change it
          in the receiver within that time.
        </p>
        <FormActions>
          <CancelLink>Done</CancelLink>
          <Button variant="dangerGhost" busyLabel="Replacing...">
            New Secret
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}

export function TurnOffDialog({ endpoint }: { endpoint: EndpointRow }): ReactNode {
  const { name, waitingCount } = endpoint;
  const dropped =
    waitingCount > 0 ? ` This drops ${formatCount(waitingCount, "waiting message")}.` : "";
  return (
    <ConfirmDialog
      title="Turn Off Endpoint"
      question={`${name} will not hear of what happens while it is off.${dropped}`}
      confirmLabel="Turn Off"
    >
      <HiddenFields values={{ intent: "off" }} />
    </ConfirmDialog>
  );
}

export function DeleteEndpointDialog({ endpoint }: { endpoint: EndpointRow }): ReactNode {
  return (
    <ConfirmDialog
      title="Delete Endpoint"
      question={`Delete ${endpoint.name}, with its secret, its log and anything that is waiting for it? This cannot be undone.`}
      confirmLabel="Delete Endpoint"
    >
      <HiddenFields values={{ intent: "delete" }} />
    </ConfirmDialog>
  );
}

import { type ReactNode, useEffect, useRef } from "react";
import type { StaffRole } from "~/domain/access/permissions";
import { ROLE_NAMES } from "~/domain/access/role-names";
import { STAFF_ROLES } from "~/domain/access/roles";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { type Option, SelectField, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { roleOptions } from "../../team/roles";
import { KEYS_PATH } from "./key-table";

const REACH: Record<StaffRole, string> = {
  consultant:
    "Reads clients and work, logs one person's time, and handles tickets and leads. Sees no money.",
  bookkeeper: "Reads clients, work, invoices and payments, and writes draft invoices.",
  owner: "Does all of that, adds clients and logs anybody's time.",
};

const CODE_CLASS = "block rounded-control bg-paper p-4 font-mono text-sm wrap-anywhere select-all";

export function ShownKeyCard({ secret, apiUrl }: { secret: string; apiUrl: string }): ReactNode {
  const shown = useRef<HTMLDivElement>(null);
  // The form that made it lies further down.
  useEffect(() => shown.current?.focus(), [secret]);
  return (
    <div ref={shown} tabIndex={-1} className="outline-none">
      <Card
        title="Copy Your New Key"
        description="It will not be shown again. Keep it as you would a password."
        className="border-brand"
      >
        <code className={CODE_CLASS}>{secret}</code>
        <p className="mt-4 mb-2 text-sm text-muted">Try it in a terminal:</p>
        <code className={CODE_CLASS}>
          {`curl -H "Authorization: Bearer ${secret}" ${apiUrl}/clients`}
        </code>
      </Card>
    </div>
  );
}

export function NewKeyCard({ staffOptions }: { staffOptions: Option[] }): ReactNode {
  return (
    <Card
      title="New Key"
      description="Give each program its own, with the least role that will do."
    >
      <Form
        intent="create"
        action={KEYS_PATH}
        resetOnSuccess
        failureText="Failed to create the key"
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            name="name"
            label="Name"
            hint="The audit log shows it beside all that the key does."
            autoComplete="off"
            required
          />
          <SelectField name="role" label="Role" options={roleOptions(STAFF_ROLES)} />
          {staffOptions.length > 0 && (
            <SelectField
              name="staff"
              label="Logs Time For"
              options={[{ value: "", label: "Nobody in particular" }, ...staffOptions]}
              hint="A consultant's key needs somebody here to log time. The key stops if they leave."
            />
          )}
        </div>
        <ul className="grid gap-1 text-sm text-muted">
          {STAFF_ROLES.map((role) => (
            <li key={role}>
              <b className="font-semibold text-ink">{ROLE_NAMES[role]}.</b> {REACH[role]}
            </li>
          ))}
        </ul>
        <FormActions>
          <Button busyLabel="Creating...">Create Key</Button>
        </FormActions>
      </Form>
    </Card>
  );
}

import type { ReactNode } from "react";
import type { Role } from "~/domain/access/permissions";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { CancelLink, Dialog } from "../kit/dialog";
import { SelectField, TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { RoleGuide, roleOptions } from "./roles";

interface InviteDialogProps {
  title: string;
  roles: Role[];
  /** These two are for a dialog that is no route of its own. */
  intent?: string;
  closeTo?: string;
}

export function InviteDialog({ title, roles, intent, closeTo }: InviteDialogProps): ReactNode {
  const { canSendMail } = useRoot();
  const description = canSendMail
    ? "They get a link by email. It works once, for seven days."
    : "This site cannot send email yet, so the agency must pass the link on.";
  return (
    <Dialog title={title} description={description} closeTo={closeTo}>
      <Form intent={intent} failureText="Failed to send the invitation">
        {/* These are somebody else's details, which the browser must not fill in. */}
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField name="firstName" label="First Name" autoComplete="off" required />
          <TextField name="lastName" label="Last Name" autoComplete="off" required />
        </div>
        <TextField name="email" type="email" label="Email" autoComplete="off" required />
        <SelectField name="role" label="Role" options={roleOptions(roles)} />
        <RoleGuide roles={roles} />
        <FormActions>
          <Button busyLabel="Inviting...">
            {canSendMail ? "Send Invitation" : "Save Invitation"}
          </Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </Form>
    </Dialog>
  );
}

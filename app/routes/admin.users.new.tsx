import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { addUser } from "~/domain/accounts/add-user.server";
import { newUserSchema } from "~/domain/accounts/schemas";
import { isMailConfigured } from "~/platform/smtp.server";
import { ContactFields, EmailField, NameFields, NewPasswordField } from "~/ui/account/fields";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { useRoot } from "~/ui/hooks/use-root";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm, whenMissing } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

const CREATED = "User account created successfully.";

export const loader = guard("staff:users.manage", () => json(null));

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    newUserSchema,
    async (details, { actor }) => {
      const userId = await addUser(actor, details);
      if (details.password)
        return redirectWithSuccess(
          "/admin/users",
          `${CREATED} The user can now log in with their credentials.`,
        );
      if (isMailConfigured())
        return redirectWithSuccess(
          "/admin/users",
          `${CREATED} They are being emailed a link to set a password.`,
        );
      return redirectWithSuccess(
        `/admin/users/${userId}`,
        `${CREATED} Email is not set up, so issue a set-password link here and pass it on.`,
      );
    },
    {
      invalidToast: whenMissing({
        title: "Missing Information",
        description: "Please fill in all required fields",
      }),
      unexpectedText: USER_FAILURES.create,
    },
  ),
);

export default function AddUser(): ReactNode {
  const { canSendMail } = useRoot();
  const invitation = canSendMail ? "to invite them by email" : "to pass them a link instead";
  return (
    <Dialog
      title="Add User"
      description={`With a password, the account works at once. Leave it blank ${invitation}.`}
    >
      <Form failureText={USER_FAILURES.create}>
        <NameFields />
        <EmailField />
        <NewPasswordField required={false} />
        <ContactFields />
        <FormActions>
          <Button busyLabel="Creating...">Create User</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

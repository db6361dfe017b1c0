import { json } from "@remix-run/node";
import type { ReactNode } from "react";
import { addUser } from "~/domain/accounts/add-user.server";
import { newUserSchema } from "~/domain/accounts/schemas";
import { ContactFields, EmailField, NameFields, NewPasswordField } from "~/ui/account/fields";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { Button } from "~/ui/kit/button";
import { CancelLink, Dialog } from "~/ui/kit/dialog";
import { Form, FormActions } from "~/ui/kit/form";
import { handleForm, whenMissing } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:users.manage", () => json(null));

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    newUserSchema,
    async (details, { actor }) => {
      await addUser(actor, details);
      return redirectWithSuccess(
        "/admin/users",
        "User account created successfully. The user can now log in with their credentials.",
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
  return (
    <Dialog title="Add User" description="The account works at once.">
      <Form failureText={USER_FAILURES.create}>
        <NameFields />
        <EmailField />
        <NewPasswordField />
        <ContactFields />
        <FormActions>
          <Button busyLabel="Creating...">Create User</Button>
          <CancelLink />
        </FormActions>
      </Form>
    </Dialog>
  );
}

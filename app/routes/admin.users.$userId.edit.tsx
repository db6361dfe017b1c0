import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { readAccountDetails, updateProfile } from "~/domain/accounts/profile.server";
import { profileSchema } from "~/domain/accounts/schemas";
import { ContactFields, NameFields } from "~/ui/account/fields";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { Dialog, SaveActions } from "~/ui/kit/dialog";
import { EditForm } from "~/ui/kit/edit-form";
import { onlyEdits } from "~/web/request/edits.server";
import { handleForm, whenMissing } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:users.manage", async ({ actor, param }) =>
  json(await readAccountDetails(actor, param("userId"))),
);

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    onlyEdits(profileSchema, () => readAccountDetails(visit.actor, visit.param("userId"))),
    async (details, { actor }) => {
      await updateProfile({ actor, userId: visit.param("userId"), details });
      const list = `/admin/users${visit.url.search}`;
      return redirectWithSuccess(list, "User profile updated successfully");
    },
    {
      invalidToast: whenMissing({
        title: "Validation Error",
        description: "First name and last name are required",
      }),
      failureText: USER_FAILURES.edit,
    },
  ),
);

export default function EditUser(): ReactNode {
  const account = useLoaderData<typeof loader>();
  return (
    <Dialog title="Edit User" description={account.email}>
      <EditForm saved={account} failureText={USER_FAILURES.edit}>
        <NameFields />
        <ContactFields />
        <SaveActions />
      </EditForm>
    </Dialog>
  );
}

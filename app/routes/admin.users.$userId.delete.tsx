import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { DeletionNotice, DepartureNotice } from "~/ui/admin/users/deletion-notice";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:users.manage", async ({ actor, param }) =>
  json(await deletionEffects(actor, param("userId"))),
);

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      await deleteUser({ actor, userId: visit.param("userId") });
      return redirectWithSuccess(`/admin/users${visit.url.search}`, "User deleted successfully");
    },
    { failureText: USER_FAILURES.delete },
  ),
);

export default function DeleteUser(): ReactNode {
  const effects = useLoaderData<typeof loader>();
  return (
    <ConfirmDialog
      title="Delete User"
      question="Are you sure you want to delete this user? This action cannot be undone."
      confirmLabel="Delete User"
      busyLabel="Deleting..."
      failureText={USER_FAILURES.delete}
    >
      {"team" in effects ? (
        <DepartureNotice effects={effects} />
      ) : (
        <DeletionNotice effects={effects} />
      )}
    </ConfirmDialog>
  );
}

import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { departAfterHandOver, heirsSchema } from "~/domain/hand-over/depart.server";
import { hasWorkLeft, withHandOver } from "~/domain/hand-over/hand-over";
import { planHandOver } from "~/domain/hand-over/plan.server";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { deletionEffects } from "~/domain/privacy/deletion-effects.server";
import { DeletionNotice, DepartureNotice } from "~/ui/admin/users/deletion-notice";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { HandOverFields } from "~/ui/admin/users/hand-over-fields";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:users.manage", async ({ actor, param }) => {
  const userId = param("userId");
  const effects = await deletionEffects(actor, userId);
  const plan = await planHandOver({ actor, userId });
  return json({ effects, plan: hasWorkLeft(plan) ? plan : null });
});

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    heirsSchema,
    async (heirs, { actor }) => {
      const outcome = await departAfterHandOver(
        { actor, userId: visit.param("userId") },
        heirs,
        deleteUser,
      );
      return redirectWithSuccess(
        `/admin/users${visit.url.search}`,
        withHandOver("User deleted successfully", outcome),
      );
    },
    { failureText: USER_FAILURES.delete },
  ),
);

export default function DeleteUser(): ReactNode {
  const { effects, plan } = useLoaderData<typeof loader>();
  const handsOver = Boolean(plan?.ticketCount);
  return (
    <ConfirmDialog
      title="Delete User"
      question="Are you sure you want to delete this user? This action cannot be undone."
      confirmLabel="Delete User"
      busyLabel="Deleting..."
      failureText={USER_FAILURES.delete}
    >
      {"team" in effects ? (
        <DepartureNotice effects={effects} handsOver={handsOver} />
      ) : (
        <DeletionNotice effects={effects} handsOver={handsOver} />
      )}
      {plan && <HandOverFields plan={plan} />}
    </ConfirmDialog>
  );
}

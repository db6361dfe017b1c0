import { json, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { readUserRow } from "~/domain/accounts/list-users.server";
import { USER_FAILURES } from "~/ui/admin/users/failures";
import { useRoot } from "~/ui/hooks/use-root";
import { ConfirmDialog } from "~/ui/kit/dialog";
import { Notice } from "~/ui/kit/notice";
import { makeAdmin } from "~/web/pages/make-admin.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";

export const loader = guard("staff:users.manage", async ({ actor, param, url }) => {
  const { email, isVerified, isAdmin } = await readUserRow(actor, param("userId"));
  if (isAdmin) throw redirect(`/admin/users${url.search}`);
  return json({ email, isVerified });
});

export const action = guard("staff:users.manage", (visit) =>
  handleForm(
    visit,
    z.object({}),
    async (_values, { actor }) => {
      const report = await makeAdmin({ actor, userId: visit.param("userId") });
      return redirectWithSuccess(`/admin/users${visit.url.search}`, report);
    },
    { failureText: USER_FAILURES["make-admin"] },
  ),
);

export default function MakeAdmin(): ReactNode {
  const { email, isVerified } = useLoaderData<typeof loader>();
  const { canSendMail } = useRoot();
  return (
    <ConfirmDialog
      title="Make Admin"
      question={`Make ${email} an admin?`}
      confirmLabel="Make Admin"
      failureText={USER_FAILURES["make-admin"]}
    >
      {!isVerified && (
        <Notice tone="orange" title="This clears their password and signs them out">
          The address is not confirmed, so anyone could have registered it.{" "}
          {canSendMail
            ? "A link to set a new password will be emailed to it."
            : "Email is not set up, so they cannot sign in until you get them a link with the create-admin command."}
        </Notice>
      )}
    </ConfirmDialog>
  );
}

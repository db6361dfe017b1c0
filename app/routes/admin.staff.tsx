import { json, redirect } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { ROLE_NAMES } from "~/domain/access/role-names";
import { STAFF_ROLES } from "~/domain/access/roles";
import { pendingInvitations } from "~/domain/accounts/invitations.server";
import { staffRoleField } from "~/domain/accounts/schemas";
import { listStaff, setStaffRole } from "~/domain/accounts/staff-roles.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { lineField } from "~/domain/basics/fields";
import { handOverPath, hasWorkLeft } from "~/domain/hand-over/hand-over";
import { planHandOver } from "~/domain/hand-over/plan.server";
import { DialogLink } from "~/ui/kit/dialog";
import { Page } from "~/ui/kit/page";
import { Invitations } from "~/ui/team/invitations";
import { RoleGuide } from "~/ui/team/roles";
import { StaffTable } from "~/ui/team/staff-table";
import { invitationForms } from "~/web/pages/invitations.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

const PATH = "/admin/staff";

export const meta = privateMeta("Staff");

export const loader = guard("staff:users.manage", async ({ actor, url }) =>
  json({
    staff: await listStaff(actor, pageParam(url)),
    invitations: await pendingInvitations(actor, null),
  }),
);

export const action = guard("staff:users.manage", (visit) => {
  const person = z.object({ userId: lineField("Person") });
  return handleForms(visit, {
    role: form(person.extend({ role: staffRoleField }), async ({ userId, role }, { actor }) => {
      if (role === "bookkeeper" && hasWorkLeft(await planHandOver({ actor, userId }))) {
        return redirect(handOverPath(userId, { then: role, back: PATH }), 303);
      }
      await setStaffRole({ actor, userId }, role);
      return redirectWithSuccess(PATH, `The role is now ${ROLE_NAMES[role]}.`);
    }),
    enable: form(person, async ({ userId }, { actor }) => {
      await setDisabled({ actor, userId }, false);
      return redirectWithSuccess(PATH, "User enabled successfully");
    }),
    ...invitationForms(PATH),
  });
});

export default function Staff(): ReactNode {
  const { staff, invitations } = useLoaderData<typeof loader>();
  return (
    <Page
      title="Staff"
      description="Who works in this panel. A change applies from their next request."
      actions={
        <DialogLink to="new" variant="primary" size="md">
          <Plus />
          Invite Staff
        </DialogLink>
      }
    >
      <StaffTable staff={staff} />
      <RoleGuide roles={STAFF_ROLES} />
      <Invitations invitations={invitations} canIssueLinks />
      <Outlet />
    </Page>
  );
}

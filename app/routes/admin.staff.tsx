import { json } from "@remix-run/node";
import { Outlet, useLoaderData, useSearchParams } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { ROLE_NAMES, STAFF_ROLES } from "~/domain/access/roles";
import { pendingInvitations } from "~/domain/accounts/invitations.server";
import { staffRoleField } from "~/domain/accounts/schemas";
import { listStaff, setStaffRole } from "~/domain/accounts/staff-roles.server";
import { setDisabled } from "~/domain/accounts/user-access.server";
import { lineField } from "~/domain/basics/fields";
import { ConfirmDialog, DialogLink } from "~/ui/kit/dialog";
import { HiddenFields } from "~/ui/kit/form";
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
    remove: form(person, async ({ userId }, { actor }) => {
      await setStaffRole({ actor, userId }, null);
      return redirectWithSuccess(PATH, "They are no longer on the staff.");
    }),
    role: form(person.extend({ role: staffRoleField }), async ({ userId, role }, { actor }) => {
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
  const [query] = useSearchParams();
  const leaver = staff.rows.find(
    ({ id, isProtected }) => id === query.get("remove") && !isProtected,
  );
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
      {leaver && (
        <ConfirmDialog
          title="Remove from Staff"
          question={`Remove ${leaver.name} from the staff? They lose this panel at once, and keep their account as a client.`}
          confirmLabel="Remove"
          busyLabel="Removing..."
          closeTo={PATH}
        >
          <HiddenFields values={{ userId: leaver.id }} />
          <p className="text-sm text-muted">
            Their past work stays under their name. To choose who takes over their bookings and
            tickets, disable them first.
          </p>
        </ConfirmDialog>
      )}
      <Outlet />
    </Page>
  );
}

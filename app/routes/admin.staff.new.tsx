import type { ReactNode } from "react";
import { STAFF_ROLES } from "~/domain/access/roles";
import { inviteStaff } from "~/domain/accounts/invitations.server";
import { newStaffSchema } from "~/domain/accounts/schemas";
import { InviteDialog } from "~/ui/team/invite-dialog";
import { reportInvitation } from "~/web/pages/invitations.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";

export const action = guard("staff:users.manage", (visit) =>
  handleForm(visit, newStaffSchema, async (invitee, { actor }) => {
    await inviteStaff({ actor, ...invitee });
    return reportInvitation(
      actor,
      "/admin/staff",
      `An invitation is on its way to ${invitee.email}.`,
    );
  }),
);

export default function InviteStaff(): ReactNode {
  return <InviteDialog title="Invite Staff" roles={STAFF_ROLES} />;
}

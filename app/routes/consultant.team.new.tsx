import type { ReactNode } from "react";
import { CLIENT_ROLES } from "~/domain/access/roles";
import { InviteDialog } from "~/ui/team/invite-dialog";
import { colleagueForm } from "~/web/pages/team.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";

export const action = guard("user:team.manage", (visit) =>
  handleForms(visit, { invite: colleagueForm(visit.actor.clientId, "/consultant/team") }),
);

export default function InviteColleague(): ReactNode {
  return <InviteDialog title="Invite a Colleague" roles={CLIENT_ROLES} />;
}

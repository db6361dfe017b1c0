import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "~/domain/access/role-names";
import { CLIENT_ROLES } from "~/domain/access/roles";
import type { TeamPerson } from "~/domain/accounts/team-view.server";
import { formatCount } from "~/domain/basics/format";
import type { RemovalEffects } from "~/domain/privacy/remove-person.server";
import type { TeamData } from "~/web/pages/team.server";
import { Badge } from "../kit/badge";
import { ConfirmDialog } from "../kit/dialog";
import { HiddenFields } from "../kit/form";
import { type Column, PagedTable, TwoLines } from "../kit/table";
import { CompanyCard, InvoiceRecipientsCard } from "./company-cards";
import { Invitations } from "./invitations";
import { RemoveLink } from "./remove-link";
import { RoleForm, RoleGuide } from "./roles";

function who({ name, email, isViewer, isDisabled }: TeamPerson): ReactNode {
  const main = (
    <>
      {name} {isViewer && <Badge>You</Badge>} {isDisabled && <Badge tone="red">Disabled</Badge>}
    </>
  );
  return <TwoLines main={main} note={email} />;
}

function role(person: TeamPerson): ReactNode {
  if (person.isLastManager)
    return <TwoLines main={ROLE_NAMES.manager} note="The only one, so it cannot change" />;
  return <RoleForm person={person} role={person.role} roles={CLIENT_ROLES} />;
}

const COLUMNS: Column<TeamPerson>[] = [
  { header: "Person", cell: who },
  { header: "Role", cell: role },
  {
    header: "Actions",
    kind: "actions",
    cell: (person) => person.isRemovable && <RemoveLink {...person} />,
  },
];

function RemovalDialog({
  userId,
  name,
  closesAccount,
  upcomingSessions,
}: RemovalEffects): ReactNode {
  const outcome = closesAccount
    ? "Their account is closed at once, which cannot be undone."
    : "They lose access to this team at once.";
  return (
    <ConfirmDialog
      title="Remove from Team"
      question={`Remove ${name}? ${outcome}`}
      confirmLabel="Remove"
      busyLabel="Removing..."
      closeTo={useLocation().pathname}
    >
      <HiddenFields values={{ userId }} />
      <p className="text-sm text-muted">
        The team keeps all its hours, and their sessions and tickets stay under their name.
        {upcomingSessions > 0 &&
          ` Their ${formatCount(upcomingSessions, "upcoming session")} will pass to a manager, to keep, move or cancel.`}
        {closesAccount && " Their address can be invited again."}
      </p>
    </ConfirmDialog>
  );
}

/** Its route uses `loadTeam` and `submitTeam`. */
export function TeamView({ team }: { team: TeamData }): ReactNode {
  return (
    <>
      <PagedTable caption="People" columns={COLUMNS} list={team.people} />
      {team.people.total > 1 && <RoleGuide roles={CLIENT_ROLES} />}
      <Invitations invitations={team.invitations} canIssueLinks={team.canIssueLinks} />
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <CompanyCard name={team.name} />
        <InvoiceRecipientsCard addresses={team.invoiceRecipients} />
      </div>
      {team.removal && <RemovalDialog {...team.removal} />}
    </>
  );
}

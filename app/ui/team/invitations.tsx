import { useActionData } from "@remix-run/react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "~/domain/access/role-names";
import type { PendingInvitation } from "~/domain/accounts/invitations.server";
import { MailUnavailable } from "../account/mail-unavailable";
import { useRoot } from "../hooks/use-root";
import { useShownOnce } from "../hooks/use-shown-once";
import { Badge } from "../kit/badge";
import { TextField } from "../kit/field";
import { ActionButton } from "../kit/form";
import { Section } from "../kit/section";
import { type Column, Table, TwoLines } from "../kit/table";
import { Time } from "../kit/time";

const COLUMNS: Column<PendingInvitation>[] = [
  { header: "Person", cell: ({ name, email }) => <TwoLines main={name} note={email} /> },
  { header: "Role", cell: ({ role }) => ROLE_NAMES[role] },
  {
    header: "Expires",
    cell: ({ isExpired, expiresAt }) =>
      isExpired ? <Badge tone="orange">Expired</Badge> : <Time at={expiresAt} as="date" />,
  },
];

interface InvitationsProps {
  invitations: PendingInvitation[];
  canIssueLinks: boolean;
}

/** Its route's action includes `invitationForms`. */
export function Invitations({ invitations, canIssueLinks }: InvitationsProps): ReactNode {
  const { canSendMail } = useRoot();
  const issued = useShownOnce(
    useActionData<{ issued?: Record<"id" | "email" | "link", string> }>()?.issued,
  );
  if (invitations.length === 0) return null;

  const actions: Column<PendingInvitation> = {
    header: "Actions",
    kind: "actions",
    cell: ({ id }) => (
      <>
        {canSendMail && (
          <ActionButton intent="resend" hidden={{ id }}>
            Resend
          </ActionButton>
        )}
        {!canSendMail && canIssueLinks && (
          <ActionButton intent="link" hidden={{ id }}>
            Get Link
          </ActionButton>
        )}
        <ActionButton intent="withdraw" hidden={{ id }} variant="dangerGhost">
          Withdraw
        </ActionButton>
      </>
    ),
  };
  return (
    <Section title="Invitations">
      {!canSendMail && !canIssueLinks && (
        <MailUnavailable>for the links to these invitations</MailUnavailable>
      )}
      {issued && invitations.some(({ id }) => id === issued.id) && (
        <TextField
          name="link"
          label={`Link for ${issued.email}`}
          hint="Pass it to them only. It replaces any earlier link, works once, for seven days, and is not shown again."
          value={issued.link}
          readOnly
        />
      )}
      <Table caption="Invitations" columns={[...COLUMNS, actions]} rows={invitations} />
    </Section>
  );
}

import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import type { ClientFile } from "~/domain/reports/client-file.server";
import { Card, Facts } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton, FormActions } from "../../kit/form";
import { Time } from "../../kit/time";
import { TeamLink, UserBadges } from "./users-table";

export function AccountCard(props: ClientFile & { passwordLink?: string }): ReactNode {
  const { user, spentCents, openCents, passwordLink } = props;
  return (
    <Card title="Account" actions={<UserBadges user={user} />}>
      <div className="grid grid-cols-1 gap-4">
        <Facts
          facts={[
            ["Address confirmed", user.isVerified ? "Yes" : "No"],
            ["Phone", user.phone],
            ["Team", user.team && <TeamLink key="team" user={user} />],
            ["Company", user.company],
            ["Time zone", user.timeZone && timeZoneLabel(user.timeZone)],
            ["Created", <Time key="created" at={user.createdAt} as="date" />],
            ["Total spent", formatMoney(spentCents)],
            ["Unpaid orders", openCents > 0 && formatMoney(openCents)],
            ["Two-factor", user.hasTwoFactor ? "On" : "Off"],
          ]}
        />
        {passwordLink && (
          <TextField
            name="passwordLink"
            label="Set-Password Link"
            hint="Pass it to this client only. It works once, for seven days, and is not shown again."
            value={passwordLink}
            readOnly
          />
        )}
        {user.hasTwoFactor && (
          <p className="text-sm text-muted">
            Resetting two-factor turns it off, deletes their recovery codes and signs them out
            everywhere. It cannot be undone.
          </p>
        )}
        <FormActions>
          {!user.staffRole && !passwordLink && (
            <ActionButton intent="password-link">Issue Set-Password Link</ActionButton>
          )}
          {user.hasTwoFactor && (
            <ActionButton intent="reset-two-factor">Reset Two-Factor</ActionButton>
          )}
        </FormActions>
      </div>
    </Card>
  );
}

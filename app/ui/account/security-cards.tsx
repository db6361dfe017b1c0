import type { ReactNode } from "react";
import type { SignedInDevice } from "~/domain/accounts/devices.server";
import type { Paged } from "~/domain/basics/paging";
import { usePortalCan } from "../hooks/use-can";
import { Badge } from "../kit/badge";
import { ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { DownloadLink } from "../kit/download-link";
import { ActionButton } from "../kit/form";
import { Pagination } from "../kit/table";
import { Time } from "../kit/time";

export function TwoFactorCard({ isOn }: { isOn: boolean }): ReactNode {
  return (
    <Card
      title="Two-Factor Sign-In"
      description="Asks for a code from an authenticator app as well as your password."
      actions={<Badge tone={isOn ? "green" : "grey"}>{isOn ? "On" : "Off"}</Badge>}
    >
      <ButtonLink to="/consultant/settings/two-factor" variant="secondary">
        Manage Two-Factor
      </ButtonLink>
    </Card>
  );
}

export function DevicesCard({ devices }: { devices: Paged<SignedInDevice> }): ReactNode {
  return (
    <Card title="Signed-In Devices" description="Revoke any that you do not recognize.">
      <ul className="divide-y text-sm">
        {devices.rows.map((device) => (
          <li key={device.id} className="flex items-center justify-between gap-4 py-3 first:pt-0">
            <div className="min-w-0">
              <p className="font-semibold">{device.name}</p>
              <p className="wrap-anywhere text-muted">
                {device.address} · <Time at={device.lastSeenAt} />
              </p>
            </div>
            {device.isCurrent ? (
              <Badge tone="green">This device</Badge>
            ) : (
              <ActionButton intent="revoke" hidden={{ signInId: device.id }}>
                Revoke
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
      <Pagination {...devices} />
    </Card>
  );
}

export function MyDataCard(): ReactNode {
  const can = usePortalCan();
  const orders = can("orders.read") ? " orders," : "";
  const sessions = can("sessions.read") ? ", sessions" : "";
  return (
    <Card
      title="Your Data"
      description={`Your account,${orders} hours${sessions} and tickets in one JSON file.`}
    >
      <DownloadLink href="/consultant/settings/data" size="md">
        Download My Data
      </DownloadLink>
    </Card>
  );
}

import type { ReactNode } from "react";
import type { EndpointRow } from "~/domain/webhooks/list.server";
import { FORMAT_LABELS, TYPE_LABELS, WEBHOOK_TYPES } from "~/domain/webhooks/webhook";
import { Badge } from "../../kit/badge";
import { Card, Facts } from "../../kit/card";
import { DeleteLink } from "../../kit/delete-link";
import { DialogLink } from "../../kit/dialog";
import { ActionButton } from "../../kit/form";
import { Time } from "../../kit/time";

function eventsOf({ types }: EndpointRow): string {
  if (types.length === WEBHOOK_TYPES.length) return "All";
  return types.map((type) => TYPE_LABELS[type]).join(", ");
}

function EndpointCard({ endpoint }: { endpoint: EndpointRow }): ReactNode {
  const { id, name, host, format, isOn, lastDeliveredAt, waitingCount, failedCount } = endpoint;
  const hidden = { endpointId: id };
  return (
    <Card
      title={name}
      description={`${FORMAT_LABELS[format]} to ${host}`}
      actions={
        <div className="-mt-1 -mr-2 flex items-center gap-1">
          <Badge tone={isOn ? "green" : "grey"}>{isOn ? "On" : "Off"}</Badge>
          <DeleteLink to={`delete/${id}`} label={`Delete ${name}`} />
        </div>
      }
      className="flex flex-col"
    >
      <Facts
        facts={[
          ["Events", eventsOf(endpoint)],
          ["Last delivered", lastDeliveredAt ? <Time at={lastDeliveredAt} /> : "Nothing yet"],
          ["Waiting", waitingCount > 0 && waitingCount],
          ["Failed", failedCount > 0 && failedCount],
          ["Why it is off", endpoint.disabledReason],
        ]}
      />
      <div className="mt-auto flex flex-wrap gap-1.5 pt-5">
        <ActionButton intent="test" hidden={hidden}>
          Send Test
        </ActionButton>
        {isOn && failedCount > 0 && (
          <ActionButton intent="resendFailed" hidden={hidden}>
            Resend Failed
          </ActionButton>
        )}
        <DialogLink to={`edit/${id}`}>Edit</DialogLink>
        {format === "standard" && <DialogLink to={`secret/${id}`}>Secret</DialogLink>}
        {isOn ? (
          <DialogLink to={`off/${id}`}>Turn Off</DialogLink>
        ) : (
          <ActionButton intent="on" hidden={hidden}>
            Turn On
          </ActionButton>
        )}
      </div>
    </Card>
  );
}

export function EndpointCards({ endpoints }: { endpoints: EndpointRow[] }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-4 xl:grid-cols-2">
      {endpoints.map((endpoint) => (
        <EndpointCard key={endpoint.id} endpoint={endpoint} />
      ))}
    </div>
  );
}

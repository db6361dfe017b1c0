import { Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "~/domain/basics/paging";
import type { DeliveryDetails, DeliveryRow, EndpointRow } from "~/domain/webhooks/list.server";
import { DELIVERIES_KEPT_DAYS, STATUS_LABELS, STATUSES } from "~/domain/webhooks/webhook";
import { Badge, type Tone } from "../../kit/badge";
import { Facts } from "../../kit/card";
import { CancelLink, Dialog, DialogLink } from "../../kit/dialog";
import { EmptyState } from "../../kit/empty-state";
import { Filters } from "../../kit/filters";
import { ActionButton } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";

const TONES: Record<DeliveryRow["status"], Tone> = {
  queued: "yellow",
  sent: "green",
  failed: "red",
  dropped: "grey",
};

const STATUS_OPTIONS = STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] }));

function StatusBadge({ status }: Pick<DeliveryRow, "status">): ReactNode {
  return <Badge tone={TONES[status]}>{STATUS_LABELS[status]}</Badge>;
}

const COLUMNS: Column<DeliveryRow>[] = [
  {
    header: "Message",
    cell: ({ summary, endpointName }) => <TwoLines main={summary} note={`To ${endpointName}`} />,
  },
  {
    header: "Status",
    cell: ({ status, lastError }) => (
      <>
        <StatusBadge status={status} />
        {lastError && <p className="mt-1 line-clamp-2 max-w-64 text-muted">{lastError}</p>}
      </>
    ),
  },
  { header: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id, canResend }) => (
      <div className="flex gap-1.5">
        {canResend && (
          <ActionButton intent="resend" hidden={{ deliveryId: id }}>
            Resend
          </ActionButton>
        )}
        <DialogLink to={`message/${id}`}>View</DialogLink>
      </div>
    ),
  },
];

interface DeliveryLogProps {
  deliveries: Paged<DeliveryRow>;
  endpoints: EndpointRow[];
}

export function DeliveryLog({ deliveries, endpoints }: DeliveryLogProps): ReactNode {
  const options = endpoints.map(({ id, name }) => ({ value: id, label: name }));
  const byEndpoint = { name: "endpoint", label: "Endpoint", all: "All endpoints", options };
  const byStatus = { name: "status", label: "Status", all: "Any status", options: STATUS_OPTIONS };
  return (
    <section className="grid grid-cols-1 gap-4">
      <div>
        <h2 className="text-xl">Log</h2>
        <p className="mt-1 text-sm text-muted">
          The last {DELIVERIES_KEPT_DAYS} days. A message that does not arrive is tried for three
          days, and a test once.
        </p>
      </div>
      <Filters selects={endpoints.length > 1 ? [byEndpoint, byStatus] : [byStatus]} />
      <PagedTable
        caption="Webhook messages"
        columns={COLUMNS}
        list={deliveries}
        empty={<EmptyState icon={Send} title="No messages here" />}
      />
    </section>
  );
}

export function DeliveryDialog({ delivery }: { delivery: DeliveryDetails }): ReactNode {
  const { status, lastError, deliveredAt, nextAttemptAt } = delivery;
  return (
    <Dialog title="Message" description={delivery.summary}>
      <Facts
        facts={[
          ["To", delivery.endpointName],
          ["ID", delivery.id],
          ["Status", <StatusBadge key="status" status={status} />],
          ["Created", <Time key="created" at={delivery.createdAt} />],
          ["Delivered", deliveredAt && <Time at={deliveredAt} />],
          ["Attempts", delivery.attempts],
          ["Next attempt", status === "queued" && lastError && <Time at={nextAttemptAt} />],
          ["Last error", lastError],
        ]}
      />
      <pre className="my-5 rounded-control bg-paper p-4 text-xs whitespace-pre-wrap wrap-anywhere">
        {delivery.body}
      </pre>
      <CancelLink>Done</CancelLink>
    </Dialog>
  );
}

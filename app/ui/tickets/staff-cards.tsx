import type { SerializeFrom } from "@remix-run/node";
import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatHours } from "~/domain/basics/format";
import { shownAddress } from "~/domain/privacy/deleted-user";
import type { StaffView } from "~/domain/tickets/thread.server";
import { useServiceName } from "../hooks/use-services";
import { Card, Facts } from "../kit/card";
import { Time } from "../kit/time";
import { DraftForm } from "./draft-form";

export function ClientCard({
  client,
  balances,
}: Pick<StaffView, "client" | "balances">): ReactNode {
  const serviceName = useServiceName();
  return (
    <Card title="Customer">
      <Link to={clientPath(client.id)} className="link">
        {client.name}
      </Link>
      <p className="text-sm text-muted">{shownAddress(client.email)}</p>
      {client.company && <p className="text-sm text-muted">{client.company}</p>}
      <h3 className="mt-5 mb-2">Hours available</h3>
      {balances.length === 0 ? (
        <p className="text-sm text-muted">No purchased hours.</p>
      ) : (
        <Facts
          facts={balances.map(({ service, isTest, availableMinutes }) => [
            serviceName(service) + (isTest ? " (test)" : ""),
            formatHours(availableMinutes),
          ])}
        />
      )}
    </Card>
  );
}

export function NotesCard({ notes }: Pick<SerializeFrom<StaffView>, "notes">): ReactNode {
  return (
    <Card title="Internal Notes" description="Only staff see these.">
      {notes.map(({ id, note, authorLabel, createdAt }) => (
        <div
          key={id}
          className="mb-3 rounded-control bg-warning-soft p-3 text-sm last-of-type:mb-5"
        >
          <p dir="auto" className="whitespace-pre-wrap">
            {note}
          </p>
          <p className="mt-1.5 flex flex-wrap gap-x-2 text-xs text-warning">
            <span className="min-w-0 font-semibold">{authorLabel}</span>
            <Time at={createdAt} />
          </p>
        </div>
      ))}
      <DraftForm
        intent="note"
        name="note"
        label="Note"
        submitLabel="Add Note"
        variant="secondary"
      />
    </Card>
  );
}

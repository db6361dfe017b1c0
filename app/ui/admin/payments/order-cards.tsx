import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { DOCUMENT_NAMES, documentPath } from "~/domain/documents/document";
import type { DocumentLink } from "~/domain/orders/summary.server";
import type { AdminOrder } from "~/domain/payments/details.server";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../../hooks/use-services";
import { Card, Facts } from "../../kit/card";
import { Time } from "../../kit/time";
import { LotBadges } from "../../portal/lot-badges";
import { METHOD_LABELS, OrderStatus } from "./order-status";

function documentFact({ id, kind, number }: DocumentLink): [string, ReactNode] {
  const link = (
    <a href={documentPath(id)} className="link">
      {number} (PDF)
    </a>
  );
  return [DOCUMENT_NAMES[kind], link];
}

export function OrderCard({ order }: { order: AdminOrder }): ReactNode {
  const serviceName = useServiceName();
  return (
    <Card title="Order">
      <Facts
        facts={[
          ["Status", <OrderStatus key="status" order={order} />],
          ["Service", serviceName(order.service)],
          ["Time", formatHours(order.minutes)],
          ["Total", formatMoney(order.priceCents)],
          ["Method", METHOD_LABELS[order.method]],
          ["Placed", <Time key="placed" at={order.createdAt} />],
          ["Due", order.dueOn && formatDate(order.dueOn)],
          ...order.documents.map(documentFact),
        ]}
      />
    </Card>
  );
}

function lotFacts(lot: NonNullable<AdminOrder["lot"]>): [string, ReactNode][] {
  const status = <LotBadges status={lot.status} />;
  return [
    ["Hours from this order", status],
    ["Used", formatHours(lot.usedMinutes)],
    ["Reserved", formatHours(lot.reservedMinutes)],
    ["Left", formatHours(lot.freeMinutes)],
  ];
}

export function ClientCard({ order: { client, lot } }: { order: AdminOrder }): ReactNode {
  const profile = (
    <Link to={clientPath(client.id)} className="link">
      {client.name}
    </Link>
  );
  const hours = (
    <Link to={withQuery("/admin/sessions", { tab: "hours", q: client.email })} className="link">
      Purchased Hours
    </Link>
  );
  return (
    <Card title="Client">
      <Facts
        facts={[
          ["Name", profile],
          ["Email", client.email],
          ...(lot ? lotFacts(lot) : []),
          ["Balance", hours],
        ]}
      />
    </Card>
  );
}

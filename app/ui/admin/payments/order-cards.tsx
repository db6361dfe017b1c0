import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatDate, formatHours } from "~/domain/basics/format";
import { DOCUMENT_NAMES, documentPath } from "~/domain/documents/document";
import type { DocumentLink } from "~/domain/orders/summary.server";
import type { AdminOrder } from "~/domain/payments/details.server";
import { quotePath } from "~/domain/quotes/quote";
import { withQuery } from "~/web/shared/urls";
import { Card, Facts } from "../../kit/card";
import { Time } from "../../kit/time";
import { LotBadges } from "../../portal/lot-badges";
import { isCreditNote, orderFigures } from "../../portal/order-money";
import { METHOD_LABELS, OrderStatus } from "./order-status";

function documentFact({ id, kind, number, isVoid }: DocumentLink): [string, ReactNode] {
  const link = (
    <a href={documentPath(id)} className="link">
      {number} (PDF)
    </a>
  );
  return [isVoid ? `Void receipt ${number}` : DOCUMENT_NAMES[kind], link];
}

export function OrderCard({ order }: { order: AdminOrder }): ReactNode {
  const quote = order.quote && (
    <Link to={quotePath(order.quote.id)} className="link">
      {order.quote.number}
    </Link>
  );
  return (
    <Card title="Order">
      <Facts
        facts={[
          ["Status", <OrderStatus key="status" order={order} />],
          ...orderFigures(order),
          ["Method", METHOD_LABELS[order.method]],
          [order.isWritten ? "Issued" : "Placed", <Time key="placed" at={order.createdAt} />],
          ["Due", order.dueOn && formatDate(order.dueOn)],
          ["Quote", quote],
          ...order.documents.filter((document) => !isCreditNote(document)).map(documentFact),
        ]}
      />
    </Card>
  );
}

function lotFacts(lot: NonNullable<AdminOrder["hours"]>): [string, ReactNode][] {
  const status = lot.status ? <LotBadges status={lot.status} /> : "Several packages";
  return [
    ["Hours from this order", status],
    ["Used", formatHours(lot.usedMinutes)],
    ["Reserved", formatHours(lot.reservedMinutes)],
    ["Left", formatHours(lot.freeMinutes)],
  ];
}

export function ClientCard({ order: { client, hours: lot } }: { order: AdminOrder }): ReactNode {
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

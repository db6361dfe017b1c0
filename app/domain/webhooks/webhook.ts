import type { WebhookFormat, WebhookStatus } from "~/platform/db/client.server";

export const WEBHOOKS_PATH = "/admin/webhooks";
export const DELIVERIES_KEPT_DAYS = 30;

/** What an endpoint can ask for. Receivers depend on these names, which the site's own events do not bind. */
export const TYPE_LABELS = {
  "lead.received": "Lead received",
  "booking.made": "Booking made",
  "booking.moved": "Booking moved",
  "booking.cancelled": "Booking cancelled",
  "balance.low": "Balance low",
  "invoice.issued": "Invoice issued",
  "invoice.paid": "Invoice paid",
  "invoice.overdue": "Invoice overdue",
  "ticket.opened": "Ticket opened",
  "ticket.answered": "Ticket answered",
};

export type WebhookType = keyof typeof TYPE_LABELS;

export const WEBHOOK_TYPES = Object.keys(TYPE_LABELS) as WebhookType[];

export const FORMAT_LABELS: Record<WebhookFormat, string> = {
  standard: "Signed JSON",
  slack: "Slack message",
};

export const STATUS_LABELS: Record<WebhookStatus, string> = {
  queued: "Waiting",
  sent: "Delivered",
  failed: "Failed",
  dropped: "Dropped",
};

export const STATUSES = Object.keys(STATUS_LABELS) as WebhookStatus[];

/** Flat, so that tools which map fields by name can use all of it. `url` opens it in the admin panel. */
export type PayloadData = Record<string, string | number | null> & { url: string };

export type Payload = { type: WebhookType | "test"; timestamp: string; data: PayloadData };

/** The name of the checkbox for one type. A dot would make it a path. */
export function typeField(type: WebhookType): string {
  return `on-${type.replace(".", "-")}`;
}

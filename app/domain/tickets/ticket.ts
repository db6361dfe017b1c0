import type { TicketPriority, TicketStatus } from "~/platform/db/client.server";

export const STATUS_LABELS: Record<TicketStatus, string> = {
  open: "Open",
  in_progress: "In Progress",
  resolved: "Resolved",
  closed: "Closed",
};

export const PRIORITY_LABELS: Record<TicketPriority, string> = {
  low: "Low",
  medium: "Medium",
  high: "High",
  urgent: "Urgent",
};

export const STATUSES = Object.keys(STATUS_LABELS) as TicketStatus[];
export const PRIORITIES = Object.keys(PRIORITY_LABELS) as TicketPriority[];

export const STATUS_OPTIONS = STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] }));
export const PRIORITY_OPTIONS = PRIORITIES.map((value) => ({
  value,
  label: PRIORITY_LABELS[value],
}));

export function isSettled(status: TicketStatus): boolean {
  return status === "resolved" || status === "closed";
}

/** "#3F9A1C": the random end of the id, short enough to read out on the phone. */
export function ticketReference(ticketId: string): string {
  return `#${ticketId.slice(-6).toUpperCase()}`;
}

export function ticketPath(ticketId: string): string {
  return `/consultant/support/${ticketId}`;
}

export function adminTicketPath(ticketId: string): string {
  return `/admin/support-tickets/${ticketId}`;
}

export function attachmentPath(attachmentId: string): string {
  return `/consultant/support/attachments/${attachmentId}`;
}

export const LEAD_STATUSES = ["new", "contacted", "won", "lost", "spam"] as const;

export type LeadStatus = (typeof LEAD_STATUSES)[number];

export const LEAD_STATUS_LABELS: Record<LeadStatus, string> = {
  new: "New",
  contacted: "Contacted",
  won: "Won",
  lost: "Lost",
  spam: "Spam",
};

/** In place of a service category, for a lead that began as an intro call. */
export const INTRO_CALL_CATEGORY = "intro_call";

export const SPAM_KEPT_DAYS = 30;

export function leadPath(id: string): string {
  return `/admin/leads/${id}`;
}

/** Where staff move or cancel a lead's intro call. */
export function leadCallPath(leadId: string): string {
  return `${leadPath(leadId)}/call`;
}

export const QUOTES_PATH = "/admin/quotes";
export const CLIENT_QUOTES_PATH = "/consultant/quotes";

/**
 * Every order has a client, so the quotes of leads are kept under this one. It is closed and has
 * no people, which keeps it out of every list and count, and lets nothing else be written for it.
 */
export const LEADS_CLIENT = "leads";

/** Its editor while it is a draft, and its page once it is sent. */
export function quotePath(id = "new"): string {
  return `${QUOTES_PATH}/${id}`;
}

export function quotePdfPath(id: string): string {
  return `${quotePath(id)}/quote.pdf`;
}

/** As its recipient sees it. */
export type Answer = "open" | "expired" | "accepted" | "declined" | "withdrawn" | "replaced";

/** Staff also see drafts, and how far an accepted quote has been invoiced. */
export type QuoteStanding = Answer | "draft" | "part invoiced" | "invoiced" | "closed";

export const STANDING_LABELS: Record<QuoteStanding, string> = {
  draft: "Draft",
  open: "Awaiting answer",
  expired: "Expired",
  accepted: "Accepted",
  "part invoiced": "Deposit invoiced",
  invoiced: "Invoiced",
  closed: "Closed",
  declined: "Declined",
  withdrawn: "Withdrawn",
  replaced: "Replaced",
};

export function quoteTitle({ number }: { number: string | null }): string {
  return number ? `Quote ${number}` : "Draft quote";
}

/** Why a quote cannot be answered, for its recipient. */
export const NO_LONGER_OPEN: Record<Exclude<Answer, "open">, string> = {
  expired: "This quote has expired. Please ask us for a new one.",
  accepted: "This quote has already been accepted.",
  declined: "This quote has been declined. If that was a mistake, please ask us for a new one.",
  withdrawn: "We have withdrawn this quote, so it can no longer be accepted.",
  replaced: "A newer version has replaced this quote. Please use the link to that one.",
};

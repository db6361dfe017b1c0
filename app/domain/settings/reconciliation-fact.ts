/** Where the daily check with Stripe stands. Instants are in ISO form. */

export type ListPosition = {
  list: "charges" | "refunds" | "disputes";
  since: string;
  /** The last object that was read. */
  after: string | null;
};

export type Tally = { compared: number; repaired: number };

export type Reconciliation = {
  /** A digest of the key that all this is true of. */
  key: string;
  keySeenAt: string;
  /** When the newest check began. */
  startedAt: string | null;
  /** Its position is null once the lists have been read. */
  underWay: (Tally & { position: ListPosition | null }) | null;
  last: (Tally & { finishedAt: string }) | null;
  mayReadFees: boolean;
  /** Those made since an instant of the last 24 hours, and how many may be. */
  reads: { since: string; count: number; allowed: number };
  /** `refusal` has Stripe's own words, and is null for an outage. */
  failure: { at: string; refusal: string | null } | null;
};

const VERBS = {
  user: [
    "created",
    "updated",
    "deleted",
    "disabled",
    "enabled",
    "admin_granted",
    "admin_removed",
    "access_issued",
    "reclaimed",
    "handed_over",
    "role_changed",
    "password_changed",
    "password_set",
    "two_factor",
    "joined",
    "role_changed",
    "removed",
  ],
  invitation: ["sent", "withdrawn", "link_issued"],
  team: ["updated"],
  sign_in: ["ended"],
  order: ["placed", "paid", "cancelled"],
  checkout: ["updated"],
  payment: ["flagged", "marked_test", "removed"],
  refund: ["requested", "updated", "applied", "discounted", "refused", "undone"],
  dispute: ["opened", "won", "lost", "prevented"],
  ledger: [
    "purchase",
    "reserve",
    "release",
    "use",
    "adjust",
    "refund",
    "expire",
    "import",
    "merge",
  ],
  client: ["noted", "terms_set", "rates_set", "consultant_set", "merged"],
  lot: ["discounted", "expiry_set", "repriced", "voided"],
  session: [
    "created",
    "scheduled",
    "moved",
    "reassigned",
    "noted",
    "completed",
    "corrected",
    "held_early",
    "no_show",
    "cancelled",
    "archived",
    "deleted",
  ],
  timer: ["started", "paused", "resumed", "extended"],
  calendar: [
    "blocked",
    "unblocked",
    "connected",
    "disconnected",
    "refreshed",
    "synced",
    "opened",
    "changed",
    "feed_issued",
    "feed_revoked",
  ],
  ticket: ["created", "replied", "noted", "updated", "deleted"],
  lead: ["created", "updated", "deleted"],
  mail: ["retried", "discarded"],
  flag: ["raised", "resolved"],
  settings: ["changed"],
  test_mode: ["started", "ended"],
  data: ["imported", "exported"],
  backup: ["created", "downloaded", "restored", "reconciled"],
  numbers: ["skipped"],
} as const;

export type Subject = keyof typeof VERBS;

/** `subject.verb`, such as `order.paid`. */
export type EventType = { [Name in Subject]: `${Name}.${(typeof VERBS)[Name][number]}` }[Subject];

export function typesOf(subjects: Subject[]): EventType[] {
  return subjects.flatMap((subject) =>
    VERBS[subject].map((verb) => `${subject}.${verb}` as EventType),
  );
}

export function subjectOf(type: EventType): Subject {
  return type.slice(0, type.indexOf(".")) as Subject;
}

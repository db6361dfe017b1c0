export const PERSON_FIELDS = ["email", "firstName", "lastName", "company", "phone"];

/** The fields that each trigram index holds. */
export const SEARCH_INDEXES = {
  user: { table: "User", fields: PERSON_FIELDS },
  ticket: { table: "Ticket", fields: ["subject"] },
  lead: {
    table: "Lead",
    fields: [...PERSON_FIELDS, "serviceCategory", "specificService", "message", "notes"],
  },
  line: { table: "OrderLine", fields: ["description"] },
  mail: { table: "Mail", fields: ["recipient", "subject"] },
  audit: { table: "AuditEvent", fields: ["summary", "actorLabel"] },
};

export type SearchIndex = keyof typeof SEARCH_INDEXES;

import type { Role } from "./permissions";

export const ROLE_NAMES: Record<Role, string> = {
  manager: "Manager",
  member: "Member",
  billing: "Billing",
  owner: "Owner",
  consultant: "Consultant",
  bookkeeper: "Bookkeeper",
};

/** The table of permissions, in words for whoever gives or takes a role. */
export const ROLE_SUMMARIES: Record<Role, string> = {
  manager: "Books, buys, sees all tickets and invoices, and manages the team.",
  member: "Books from the shared hours and has their own tickets. Sees no prices or invoices.",
  billing: "Buys, gets invoices, reads the statement and has their own tickets. Does not book.",
  owner: "Can do everything, including settings and staff.",
  consultant:
    "Runs their own calendar and sessions, and handles tickets and leads. Sees no revenue.",
  bookkeeper: "Reads clients and their work, and handles invoices, payments and reports.",
};

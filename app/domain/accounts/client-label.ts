import { fullName } from "../basics/format";

/** How an admin's list names the owner of a session or a lot. */
export interface ClientLabel {
  id: string;
  name: string;
  email: string;
}

export const CLIENT_COLUMNS = {
  select: { id: true, email: true, firstName: true, lastName: true },
} as const;

export function labelClient(user: Record<keyof typeof CLIENT_COLUMNS.select, string>): ClientLabel {
  return { id: user.id, name: fullName(user) || user.email, email: user.email };
}

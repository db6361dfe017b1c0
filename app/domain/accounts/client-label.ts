import type { Prisma } from "~/platform/db/client.server";
import { fullName } from "../basics/format";

/** How lists, mail and exports name a client. */
export interface ClientLabel {
  id: string;
  name: string;
  /** Its first manager's. */
  email: string;
}

/** Reads a client's `people` as the one by whom it is known, who can sign in if any manager can. */
export const FIRST_MANAGER = {
  where: { clientRole: "manager" },
  orderBy: [{ isDisabled: "asc" }, { createdAt: "asc" }],
  take: 1,
} satisfies Prisma.UserFindManyArgs;

export const CLIENT_COLUMNS = {
  select: {
    id: true,
    name: true,
    people: { ...FIRST_MANAGER, select: { email: true, firstName: true, lastName: true } },
  },
} as const;

export function contactOf<Manager>({
  id,
  people: [manager],
}: {
  id: string;
  people: Manager[];
}): Manager {
  if (!manager) throw new Error(`Client ${id} has no manager.`);
  return manager;
}

export function labelClient(client: Prisma.ClientGetPayload<typeof CLIENT_COLUMNS>): ClientLabel {
  const {
    id,
    name,
    people: [contact],
  } = client;
  if (!contact) return { id, name: "Merged client", email: "" };
  return { id, name: name ?? (fullName(contact) || contact.email), email: contact.email };
}

export function clientPath(clientId: string): string {
  return `/admin/clients/${clientId}`;
}

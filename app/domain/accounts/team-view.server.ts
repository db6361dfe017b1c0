import { type ClientRole, db } from "~/platform/db/client.server";
import { can } from "../access/permissions";
import type { Principal } from "../access/principal";
import { scopeWithin } from "../access/scope";
import { fullName } from "../basics/format";
import { type Paged, paginate } from "../basics/paging";
import { findOpenClient, readClientLabel } from "./clients.server";
import { type PendingInvitation, pendingInvitations } from "./invitations.server";

export interface TeamPerson {
  id: string;
  name: string;
  email: string;
  role: ClientRole;
  isDisabled: boolean;
  isViewer: boolean;
  isLastManager: boolean;
  isRemovable: boolean;
}

export interface Team {
  name: string | null;
  /** What the client goes by, with or without a name. */
  label: string;
  people: Paged<TeamPerson>;
  invitations: PendingInvitation[];
  invoiceRecipients: string[];
}

export async function readTeam(actor: Principal, id: string, page: number): Promise<Team> {
  const { clientId } = scopeWithin(actor, "team.manage", id);
  const { name } = await findOpenClient(db, clientId);
  const where = { clientId, anonymisedAt: null };
  const managers = await db.user.findMany({
    where: { ...where, clientRole: "manager", isDisabled: false },
    select: { id: true },
    take: 2,
  });
  const people = await paginate(page, await db.user.count({ where }), async (window) => {
    const users = await db.user.findMany({ where, orderBy: { createdAt: "asc" }, ...window });
    return users.map((user) => {
      const { id, isDisabled } = user;
      const isViewer = id === actor.id;
      const isLastManager =
        user.clientRole === "manager" && managers.every((manager) => manager.id === id);
      return {
        id,
        name: fullName(user),
        email: user.email,
        role: user.clientRole,
        isDisabled,
        isViewer,
        isLastManager,
        isRemovable: !isViewer && !isLastManager && (!isDisabled || can(actor, "users.manage")),
      };
    });
  });
  const recipients = await db.invoiceRecipient.findMany({
    where: { clientId },
    orderBy: { email: "asc" },
  });
  return {
    name,
    label: name ?? (await readClientLabel(db, clientId)).name,
    people,
    invitations: await pendingInvitations(actor, clientId),
    invoiceRecipients: recipients.map(({ email }) => email),
  };
}

import {
  type ClientRole,
  db,
  type Prisma,
  type StaffRole,
  type User,
} from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { fullName } from "../basics/format";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { matchingPeople } from "../search/shortlist.server";
import { isFixedAdmin } from "./admins.server";
import { CLIENT_COLUMNS, labelClient } from "./client-label";
import { findUser } from "./lockout.server";
import { ALL_STAFF } from "./staff.server";

const FILTERS = {
  admins: ALL_STAFF,
  clients: { staffRole: null },
  disabled: { isDisabled: true },
} satisfies Record<string, Prisma.UserWhereInput>;

export type UserFilter = keyof typeof FILTERS;

export const USER_FILTERS = Object.keys(FILTERS) as UserFilter[];

export interface UserRow {
  id: string;
  clientId: string;
  name: string;
  email: string;
  phone: string | null;
  company: string | null;
  isAdmin: boolean;
  staffRole: StaffRole | null;
  isDisabled: boolean;
  isVerified: boolean;
  /** The viewer and the fixed admins cannot be disabled, demoted or deleted. */
  isProtected: boolean;
  createdAt: string;
}

export function userRow(user: User, actor: Principal): UserRow {
  const { id, email, phone, company, isDisabled } = user;
  return {
    id,
    clientId: user.clientId,
    name: fullName(user),
    email,
    phone,
    company,
    isAdmin: user.staffRole === "owner",
    staffRole: user.staffRole,
    isDisabled,
    isVerified: user.emailVerifiedAt !== null,
    isProtected: id === actor.id || isFixedAdmin(email),
    createdAt: user.createdAt.toISOString(),
  };
}

/** `team` is null for a client of one that has no company name. */
export type UserWithTeam = UserRow & { team: { name: string; role: ClientRole } | null };

export async function withTeams(actor: Principal, users: User[]): Promise<UserWithTeam[]> {
  const clientId = { in: users.map((user) => user.clientId) };
  const shared = await db.user.groupBy({
    by: "clientId",
    where: { clientId, anonymisedAt: null },
    having: { clientId: { _count: { gt: 1 } } },
  });
  const clients = await db.client.findMany({
    where: {
      id: clientId,
      OR: [{ name: { not: null } }, { id: { in: shared.map((row) => row.clientId) } }],
    },
    ...CLIENT_COLUMNS,
  });
  const names = new Map(clients.map(labelClient).map(({ id, name }) => [id, name]));
  return users.map((user) => {
    const name = names.get(user.clientId);
    return { ...userRow(user, actor), team: name ? { name, role: user.clientRole } : null };
  });
}

export async function readUserRow(actor: Principal, userId: string): Promise<UserRow> {
  authorize(actor, "users.manage");
  return userRow(await findUser(db, userId), actor);
}

export async function listUsers(
  actor: Principal,
  query: {
    search: string;
    filter?: UserFilter;
    page: number;
  },
): Promise<Paged<UserWithTeam>> {
  authorize(actor, "users.manage");
  const where: Prisma.UserWhereInput = {
    anonymisedAt: null,
    ...(query.filter && FILTERS[query.filter]),
    ...(await matchingPeople(query.search)),
  };
  const orderBy = { createdAt: "desc" } as const;
  const total = await db.user.count({ where, orderBy, take: countLimit(query.page) });
  return paginate(query.page, total, async (window) => {
    const users = await db.user.findMany({ where, orderBy, ...window });
    return withTeams(actor, users);
  });
}

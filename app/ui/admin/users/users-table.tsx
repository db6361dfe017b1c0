import { Link } from "@remix-run/react";
import { UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "~/domain/access/role-names";
import type { UserRow, UserWithTeam } from "~/domain/accounts/list-users.server";
import type { Paged } from "~/domain/basics/paging";
import { Badge } from "../../kit/badge";
import { DeleteLink } from "../../kit/delete-link";
import { DialogLink } from "../../kit/dialog";
import { EmptyState } from "../../kit/empty-state";
import { ActionButton } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { USER_FAILURES } from "./failures";

/** An owner is what the rest of this page calls an admin. */
function standing({ isAdmin, staffRole }: UserRow): string {
  if (isAdmin) return "Admin";
  return staffRole ? ROLE_NAMES[staffRole] : "User";
}

export function TeamLink({ user: { clientId, team } }: { user: UserWithTeam }): ReactNode {
  if (!team) return null;
  const link = (
    <Link to={`/admin/clients/${clientId}/people`} className="link">
      {team.name}
    </Link>
  );
  return <TwoLines main={link} note={ROLE_NAMES[team.role]} />;
}

export function UserBadges({ user }: { user: UserRow }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Badge tone={user.isDisabled ? "red" : "green"}>
        {user.isDisabled ? "Disabled" : "Active"}
      </Badge>
      <Badge tone={user.staffRole ? "blue" : "grey"}>{standing(user)}</Badge>
    </span>
  );
}

const ROW_ACTIONS = {
  enable: "Enable",
  disable: "Disable",
  "make-admin": "Make Admin",
  "remove-admin": "Remove Admin",
};

function RowAction({
  intent,
  user,
}: {
  intent: keyof typeof ROW_ACTIONS;
  user: UserRow;
}): ReactNode {
  const label = ROW_ACTIONS[intent];
  // Promoting an unconfirmed address clears its password, so that asks first.
  if (intent === "make-admin" && !user.isVerified) {
    return <DialogLink to={`${user.id}/make-admin`}>{label}</DialogLink>;
  }
  return (
    <ActionButton
      intent={intent}
      hidden={{ userId: user.id, asksFirst: "true" }}
      failureText={USER_FAILURES[intent]}
    >
      {label}
    </ActionButton>
  );
}

function RowActions({ user }: { user: UserRow }): ReactNode {
  return (
    <>
      <DialogLink to={`${user.id}/edit`}>Edit</DialogLink>
      {!user.isProtected && (
        <>
          <RowAction intent={user.isDisabled ? "enable" : "disable"} user={user} />
          <RowAction intent={user.isAdmin ? "remove-admin" : "make-admin"} user={user} />
          <DeleteLink to={`${user.id}/delete`} />
        </>
      )}
    </>
  );
}

const COLUMNS: Column<UserWithTeam>[] = [
  {
    header: "User",
    cell: (user) => (
      <TwoLines
        main={
          <Link to={user.id} className="link font-semibold">
            {user.name}
          </Link>
        }
        note={user.email}
      />
    ),
  },
  {
    header: "Company",
    cell: (user) => (user.team ? <TeamLink user={user} /> : (user.company ?? "–")),
  },
  { header: "Status", cell: (user) => <UserBadges user={user} /> },
  { header: "Created", cell: (user) => <Time at={user.createdAt} as="date" /> },
  { header: "Actions", kind: "actions", cell: (user) => <RowActions user={user} /> },
];

export function UsersTable({ users }: { users: Paged<UserWithTeam> }): ReactNode {
  return (
    <PagedTable
      caption="Users"
      columns={COLUMNS}
      list={users}
      empty={
        <EmptyState icon={UsersRound} title="No users match">
          Try fewer words, or another filter.
        </EmptyState>
      }
    />
  );
}
